/** @file
 * A harbour. */

/** @defgroup gear Gear
 * What lifts. */

/** The harbour. */
namespace port {

/** Pulls ropes. */
class Winch {
public:
    /** Turns. */
    void turn();
};

/** Oils a winch.
 * \relates Winch
 * \ingroup gear */
void oil(int drops);

}

/** What the harbour is built on. */
namespace base {
/** A thing that floats. */
class Unit {
public:
    /** Sinks. */
    void sink();
};
}

/** What can be looked at. */
namespace views {
/** A needle. */
class Gauge {};
}

namespace port {

/** A measure. */
class Unit {};

/** A scale. */
class Gauge {};

/** A flat boat. */
class Barge : public base::Unit {
public:
    void sink();
    void moor(int ropes);
    /** Ties up. */
    void moor();
    int draught;
    /** Its name. */
    operator const char *() const;
    /** Whether it has sunk. */
    bool operator not() const;
    /** Loads tons. */
    void put(unsigned long tons);
    /** Loads crates. */
    void put(int crates[]);
};

/** Switches. */
class Panel {
public:
    /** @name Watchers
     * @{ */
    /** Reads it. */
    friend class views::Gauge;
    /** @} */
};

/** The tide. */
enum Tide {
    Ebb, /**< Going out. */
    Flood
};

/** A view of dense data. */
template <class T, int F, class S> class View {};
/** A view of sparse data, as only Doxygen sees it. */
template <class Sparse> class View<Sparse> {};

/** The base of a vector. */
template <int N> struct Base {
    /** The length. */
    void norm();
};
/** The base of a vector in space. */
template <> struct Base<3> {
    /** The length in space. */
    void norm();
    /** The cross product. */
    void cross();
};
/** A vector. */
template <int N> struct Vec : Base<N> {};
/** A vector in space. */
typedef Vec<3> Vec3;

/** A pair. */
template <class T> struct Box {
    /** From one. */
    Box(T one);
    /** From two. */
    Box(T one, T other);
};
/** From a text. */
Box(const char *) -> Box<int>;

}

#define PORT_DEPTH 12
#define Winch 1

/** @page locks Locks
 * @section Sluice The great sluice
 * @section sluice The small sluice */
