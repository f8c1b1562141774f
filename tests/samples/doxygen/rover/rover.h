/** \file
 *  The C++ side. */

/** Drives. */
namespace rover {
/** A wheel. */
struct Wheel {
    /** Turns it. */
    void turn();
};

/** Some rows of three. */
double (*rows(int n))[3];

/** A handler. */
void (*handler(int signal))(int);

/** A pointer to a function. */
void (*callback)(int);

enum fault { none, snapped };

/** A mast. */
class Mast : public QObject {
    Q_OBJECT
    /** Its angle. */
    Q_PROPERTY(int angle READ angle)
public:
    /** Returns its angle. */
    int angle() const;
};

/** A rope. */
struct Rope {
    /** Cannot be copied. */
    Rope(const Rope &) = delete;
    /** Makes one. */
    Rope(int n = 1);
    /** Cannot be tied to a number. */
    void tie(int) = delete;
    /** Ties it. */
    void tie(const Rope &other);
};

/** Gets by type. */
template <class T> T get();
/** Gets by position. */
template <int I> double get();

/** A base. */
struct Base {
    /** From a number. */
    Base(int n);
    /** From a text. */
    Base(const char *name);
};

/** A tug. */
struct Tug : Base {
    /** Has its base's constructors. */
    using Base::Base;
};

/** A barge. */
struct Barge : Base {
    using Base::Base;
    /** Its own. */
    Barge(double width, double length);
};

/** A bag. */
template <class T, int N> struct Bag {
    /** Empties it. */
    void empty();
};
/** A bag of three. */
template <class T> struct Bag<T, 3> {
    /** Fills it. */
    void fill();
};
/** A bag of one. */
template <class V> using Tin = Bag<V, 1>;
/** A tin of numbers. */
typedef Tin<int> Keg;
/** A bin. */
struct Bin : Keg {};

/** A list. */
template <class... T> struct List {};
template <class L> struct Row;
/** A row of a list. */
template <class... T> struct Row<List<T...>> {
    /** Its size. */
    int size();
};
}

enum slip { tight, loose };
