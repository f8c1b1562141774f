/** \file
 *  Declarations whose true names only their pages show. */

/** \mainpage Firing
 *  \anchor flue The flue.
 *  \section vents Vents
 *  Keep them open. See \ref glazes, \ref heat, \ref tools and kiln.h. */

/** \page glazes Glazes
 *  \anchor dip Dip them.
 *  \section salt Salt glaze
 *  \subsection soda Soda
 *  Like salt. */

/** \defgroup heat Heat
 *  \anchor vents2 Things that get warm. */

/** \defgroup tools Tools
 *  Things to hold. */

#include <string>

/** Ovens. */
namespace kiln {

/** A shelf. */
class Tray {
public:
    /** Pulls it out. */
    void slide();
};

/** An oven. \anchor door It has a door. */
class Oven : public Tray {
public:
    /** Degrees. */
    int degrees;
    /** Warms it.
     *  \anchor Flue Mind the smoke. */
    void warm(int to);
    void quiet() {}
    void mute();
    /** Empties it. */
    friend void drain(Oven &oven);
    /** Compares. */
    friend bool operator==(const Oven &a, const Oven &b);
    /** A friend from elsewhere. */
    friend void Tray::slide();
    /** May look inside. */
    friend class Tray;
    /** As text. */
    operator std::string() const;
    /** A callback. */
    void (*on_done)(int code);
    /** How it fires. */
    enum class Mode { Bisque, /**< First. */ Glost /**< Second. */ };
    /** Its door. */
    enum Door { Open, /**< Wide. */ Shut /**< Tight. */, Ajar };
};

/** Cools it. \relates Oven */
void cool(Oven &oven);
/** Mixes two ovens. \relates Oven */
Oven blend(const Oven &a, const Oven &b);
/** Mixes a tray. */
Tray blend(const Tray &tray);
/** Listed twice. \relatesalso Oven */
void vent(Oven &oven);
/** Related and grouped. \relates Oven \ingroup heat */
void stoke(Oven &oven);

/** A point. */
template <class T> struct Spot {
    /** Across. */
    T x;
    /** The type of a coordinate. */
    typedef T value_type;
    /** Depends on the parameter. */
    typedef typename T::Oven Inner;
    /** Distance. */
    T norm() const;
};
/** Of floats. */
typedef Spot<float> Spot2f;
/** The usual one. */
using Point = Spot2f;
/** An alias template. */
template <class T> using Place = Spot<T>;
/** A parameter with a class's name. */
template <class Oven> using Same = Oven;
/** A stove is an oven. */
typedef const Oven Stove;
/** Leads nowhere. */
typedef Oven *OvenPtr;
/** Leads nowhere. */
using OvenRef = Oven &;
/** Leads nowhere. */
typedef Oven Row[3];
/** Leads nowhere. */
typedef Oven (*Maker)(int);
/** The modes. */
using Firing = Oven::Mode;
/** A class that derives from an alias. */
struct Pin : Point {};

/** A parameter that hides a class. */
template <class Tray> struct Stack {
    /** Not kiln::Tray. */
    typedef Tray Item;
};

/** Its last section is that of its friends. */
class Latch {
    /** Breaks it. */
    friend void force(Latch &latch);
public:
    /// @{
    /** Lifts it. */
    void lift(int height);
    /** How heavy it is. */
    int weight;
    /// @}
};

/** A box. */
template <class T, int N> class Crate {
    /** The top. */
    struct Lid {
        /** Opens. \ingroup tools */
        void open();
    };
public:
    /** Closes. \ingroup tools */
    void close();
};
/** A box of one. */
template <class T> class Crate<T, 1> {
public:
    /** Closes quickly. \ingroup tools */
    void close();
};

/** A width. */
void probe(_In_ DWORD w);
/** A handle. */
void probe(_In_ HANDLE h);
/** Floats. */
void probe(_In_reads_(n) const float *p, int n);
/** Doubles. */
void probe(_In_reads_(n) const double *p, int n);
}

namespace shed {
/** Sweeps. */
void sweep(int times);
/** Sweeps well. */
void sweep(double hours);
/** Brooms. */
enum class Broom { Soft, /**< Gentle. */ Hard /**< Rough. */ };
/** A count. */
using Count = int;
}

namespace pot {
namespace hot {
/** Fires hot. \ingroup heat */
void fire();
}
namespace cold {
/** Fires cold. \ingroup heat */
void fire();
}
}

/** Harbours. */
namespace quay {
/** A knot. */
struct knot {};
/** Rules. */
namespace rules {
/** What can be tied. */
template <class T> concept knot = true;
}
}

/** A global class. */
class Wheel {};
/** Turns it. \relates Wheel */
void turn(Wheel &wheel);
