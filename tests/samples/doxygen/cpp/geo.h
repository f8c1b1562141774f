/** \file geo.h
 * Tricky declarations. */
#include "ext.h"
/** \mainpage Geo
 * \section intro Introduction
 * Hello \anchor free_anchor there.
 * \subsection deep Deep &amp; "quoted"
 * Text */
/** \page guide User's guide
 * \section guide_start Getting started
 * \subpage child */
/** \page child Child page
 * Text */
/** \example demo.cpp
 * An example. */
/** \defgroup core_api Core API
 * Group text.
 * \section grp_sec Group section
 * x */
/** Object macro. */
#define GEO_VERSION 3
/** Function macro. */
#define GEO_MAX(a,b) ((a)>(b)?(a):(b))
/** Grouped macro. \ingroup core_api */
#define GEO_GROUPED 1
/** Global function. */ int global_fn(int x);
/** Global overload. */ int global_fn(double x);
/** Single global. */ int lonely_fn(const char *s = "a'b");
/** Global variable. */ extern int global_var;
/** Global function pointer. */ extern void (*global_cb)(int);
/** Global typedef. */ typedef void (*callback_t)(int, void *);
/** Global enum. */ enum GlobalE { G_ONE /**< one */, G_TWO };
/** File static. */ static int file_static(void);
/** Grouped global. \ingroup core_api */ void grouped_global(int);
/** Grouped global var. \ingroup core_api */ extern int grouped_gvar;
namespace { /** Hidden. */ struct Hidden { int h; /**< h */ }; /** Hidden fn. */ void hidden_fn(); }
/** Namespace. */
namespace geo {
/** Inline namespace. */ inline namespace v2 { /** In inline. */ class Inl { public: /** f */ void f(); }; /** inl fn */ void inl_fn(); }
/** Nested. */ namespace detail { /** helper */ void helper(); }
/** Alias. */ namespace dt = detail;
/** Concept. */ template<class T> concept Drawable = requires(T t) { t.draw(); };
/** Scoped enum. */ enum class Color : char { Red /**< r */, Green /**< g */, Undoc };
/** Plain enum. */ enum Mode { Fast /**< f */, Slow };
/** Anonymous enum. */ enum { ANON_A /**< a */, ANON_B };
/** Grouped enum. \ingroup core_api */ enum class GEnum { GA /**< a */ };
/** Grouped plain enum. \ingroup core_api */ enum GPlain { GP_A /**< a */ };
/** Grouped function. \ingroup core_api */ void grouped_fn(int a);
/** Grouped overload. \ingroup core_api */ void grouped_over(int a);
/** Grouped overload. \ingroup core_api */ void grouped_over(char a);
/** Alias. */ using Real = double;
/** Variable. */ constexpr double pi = 3.14;
/** Free function. */ double area(const class Shape &s);
/** Literal. */ Real operator""_km(long double);
/** Unicode. */ void größe();
/** Shape. \ingroup core_api */
class Shape : public ext::Base {
public:
  /** ctor */ Shape();
  /** ctor */ explicit Shape(int n, const char *name = "x,y");
  /** copy */ Shape(const Shape &) = delete;
  /** dtor */ virtual ~Shape();
  /** area */ virtual double area() const noexcept = 0;
  /** Area, other case */ double Area;
  /** scale */ void scale(double f) &;
  /** scale */ void scale(double f) &&;
  /** call */ int operator()(int i) const;
  /** index */ int operator[](int i);
  /** less */ bool operator<(const Shape &o) const;
  /** arrow */ Shape *operator->();
  /** spaceship */ auto operator<=>(const Shape &) const = default;
  /** conv */ explicit operator bool() const;
  /** conv */ operator std::vector<geo::Real>() const;
  /** new */ static void *operator new[](size_t);
  /** trailing */ template<class T> auto as() const -> std::pair<T,int>;
  /** friend fn */ friend std::ostream &operator<<(std::ostream &, const Shape &);
  /** hidden friend */ friend void swap(Shape &, Shape &) {}
  /** friend class */ friend class Registry;
  /** Nested enum */ enum Kind { Round /**< r */, Square };
  /** Nested scoped */ enum class Fill { Solid /**< s */ };
  /** anon */ enum { Dim = 2 /**< d */ };
  /** Nested struct */ struct Edge { int a; /**< a */ };
  /** anon union */ union { int i; /**< i */ float fl; /**< f */ };
  /** named anon struct */ struct { int x; /**< x */ } pos;
  /** typedef */ typedef int size_type;
  /** array */ int grid[3][3];
  /** fn ptr */ void (*hook)(int);
  /** static */ static int count;
  /** grouped method \ingroup core_api */ void in_group();
  void undocumented();
protected: /** prot */ void prot();
private: /** priv */ void priv();
};
/** Related. \relates Shape */ void related_fn(Shape &);
/** Derived. */ class Circle : public Shape { public: using Shape::scale; double area() const noexcept override; /** r */ double radius; };
/** Primary. */ template<class T, int N = 3> struct Vec { /** get */ T get(int) const; };
/** Partial. */ template<class T> struct Vec<T*, 1> { /** get */ T get(int) const; /** inner */ struct In { int q; /**< q */ }; };
/** Full. */ template<> struct Vec<std::pair<int, geo::Real>, 2> { /** get */ int get(int) const; };
/** Fn spec. */ template<class R, class A> struct Vec<R(A), 0> { /** get */ int get(int) const; };
/** Long. */ template<> struct Vec<std::map<std::basic_string<char, std::char_traits<char>, std::allocator<char>>, std::vector<std::pair<unsigned long long, long double>>>, 9> { /** get */ int get(int) const; };
/** Guide. */ template<class T> Vec(T) -> Vec<T,1>;
/** tmpl fn */ template<class T> T conv(T);
/** tmpl spec */ template<> int conv<int>(int);
/** Union. */ union Bits { int i; /**< i */ };
/** Underscore. */ class my_Type_1 { public: /** u */ int _u; };
/** Qt. */ class Obj { Q_OBJECT
 /** prop */ Q_PROPERTY(int size READ size)
 public: /** getter */ int size() const;
 signals: /** sig */ void changed(int);
 public slots: /** slot */ void reset(); };
/** \deprecated Old. \todo Remove. */ void old_fn();
}
namespace geo {
/** A second base. */ class Named { public: /** name */ const char *name() const; /** rename */ void rename(const char *to); /** rename */ void rename(int id); };
/** Two bases. */ class Badge : public Circle, public Named { public: /** pin */ void pin(); };
/** Overloads that differ in small ways. */
class Pen {
public:
  /** draw */ void draw(long steps);
  /** draw */ void draw(float length = 15 *60);
  /** draw */ void draw(const std::vector<int> &points) const;
  /** draw */ void draw([[maybe_unused]] const Mode mode, char const *label) noexcept;
  /** width */ int width() const;
  /** width */ void width(int pixels);
  /** lift */ void lift(void);
  /** lift */ void lift(Real height);
  /** take */ int take() const &;
  /** take */ int take() &&;
  /** equal */ bool operator==(const Pen &other) const;
  /** call */ int operator()(int i) const;
  /** call */ int operator()(int i, int j) const;
};
namespace detail { /** Its short name is taken twice. */ struct Point { int x; /**< x */ }; }
/** Its short name is taken twice. */ struct Point { int x; /**< x */ };
}
