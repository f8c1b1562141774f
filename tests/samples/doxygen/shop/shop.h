/** \file
 *  Declarations that only the language's own rules tell apart. */

#include <concepts>
#include <string>

/** Ovens. */
namespace kiln {

/** Not for users. */
namespace detail {
/** A session. */
class Session {};
}

/** A pane. */
class Pane {};
/** On a graphics card. */
namespace gpu {
/** A pane there. */
class Pane {};
/** Only there. */
class Queue {};
}

/** A shelf. */
struct Shelf {
    /** Seconds. */
    int timeout;
    /** A count. */
    typedef int size_type;
    /** Runs. */
    void run();
};

/** An oven. */
class Oven {
public:
    /** Heats. */
    void heat(double degrees);
    /** Logs. */
    void log(const char *format, ...);
};
/** It hides heat. */
class GasOven : public Oven {
public:
    /** Heats. */
    void heat(int jets, int minutes);
};

/** By name. */
void load(const std::string &name, bool is_hot, int shelf = 0);
/** By number. */
void load(int number);

/** A store. */
class Store {};
/** Saves. */
void save(Store &store, int slot);
/** Saves by name. \relates Store */
void save(Store &store, const char *name, double weight);

/** The first version. */
namespace v1 {
/** Sifts. */
void sift(int times);
/** Sifts finely. */
void sift(double width);
/** A sieve. */
struct Sieve {
    /** Holes. */
    int holes;
};
/** Meshes. */
enum class Mesh { Wide /**< Coarse. */ };
}
/** Brought in. */
using v1::sift;
/** Brought in. */
using v1::Sieve;
/** Brought in. */
using v1::Mesh;

/** A whole number. */
void put(std::integral auto value);
/** A fraction. */
void put(std::floating_point auto value);

/** Any size. */
template <class T, int N = 3> struct Vec {
    /** Gets. */
    T get() const;
};
/** One element. */
template <class T> struct Vec<T, 1> {
    /** Gets. */
    T get() const;
    /** The one. */
    T only() const;
};
/** Of pointers. */
template <class T, int N> struct Vec<T *, N> {
    /** Gets. */
    T *get() const;
};

/** A vector of one. */
using Single = Vec<float, 1>;
/** It has the members of the specialisation. */
struct Lone : Vec<int, 1> {};

/** A grain. */
struct Rye {};
/** The same grain. */
using Grain = Rye;
/** Any blend. */
template <class T> struct Blend {};
/** Of rye. */
template <> struct Blend<Rye> {};
/** Of pointers. */
template <class T> struct Blend<T *> {};
/** Of pointers to constants. */
template <class T> struct Blend<const T *> {};

/** Any measure. */
template <class T, class Enable = void> struct Measure {};
/** Of whole numbers. */
template <class T> struct Measure<T, std::enable_if_t<std::is_integral_v<T>>> {};

template <class T, class = void> class Rack;
/** The only rack that is documented. */
template <class T> class Rack<T> {
public:
    /** Adds. */
    void add(T item);
};

/** A furnace. */
class Furnace {
public:
    /** Builds it. */
    explicit Furnace(int size);
};
/** It inherits the constructors. */
class GasFurnace : public Furnace {
public:
    /** The same ones. */
    using Furnace::Furnace;
};

/** A handle. */
class Handle {
    /** May look inside. */
    template <class T> friend T peek(const Handle &handle);
};
/** Looks inside. */
template <class T> T peek(const Handle &handle);

/** A maker. */
template <class T> struct Make {
    /** What it makes. */
    struct Type {
        /** A lid. */
        struct Lid {};
    };
};
/** Depends on the maker. */
using Ware = Make<int>::Type;
}

/** Harbours. */
namespace quay {
/** A crate. */
struct Crate {
    /** A lid. */
    struct Lid {};
};
/** A crate too. */
using Ware = Crate;
}

/** Two namespaces deep, where only an ending finds things. */
namespace quay::dock {
/** A crane. */
class Crane {
public:
    /** Builds it. */
    explicit Crane(int height);
    /** May look inside. */
    template <class T> friend T inspect(const Crane &crane);
};
/** It inherits the constructors. */
class TowerCrane : public Crane {
public:
    /** The same ones. */
    using Crane::Crane;
};
/** Looks inside. */
template <class T> T inspect(const Crane &crane);
/** The first version. */
namespace v1 {
/** A rope. */
struct Rope {
    /** How long it is. */
    int length;
};
}
/** Brought in. */
using v1::Rope;
}

/** Mills. */
namespace watermill {
/** A channel. */
class Race {};
}
// Doxygen drops an alias that starts its line.
/** For short. */ namespace wm = watermill;
