/// \file
/// Boats, for the types of expressions.
#include <memory>
#include <string>
#include <vector>

/// The depth at a place.
#define depth(x) ((x) + 1)

/// A job.
struct job {
    int id; ///< Its number.
    /// When it is due.
    struct date {
        int day; ///< Of the month.
    } due; ///< The date.
    union {
        struct date start; ///< When it starts.
        int never;         ///< Set if it does not.
    };
};

/// The port.
namespace port {

/// A rope.
struct Rope {
    void coil(); ///< Coils it.
    int length;  ///< In metres.
};

/// A flag.
struct Flag {
    /** Makes one of a rope, only when asked. */
    explicit Flag(const Rope &rope);
};

/// Cargo.
struct Cargo {
    /** Makes some of any rope. */
    Cargo(const Rope &rope);
};

/// A side.
enum Side {
    Left, ///< Port.
    Right ///< Starboard.
};

/// A box.
template <class T> struct Box {
    T &open();             ///< Gives the content.
    T *operator->();       ///< Reaches the content.
    T &operator[](int at); ///< Gives one item.
};

/// A tug.
struct Tug {
    Tug();                       ///< Makes one.
    Tug(int power);              ///< Makes a strong one.
    void load(const char *name); ///< Loads by name.
    void load(int count);        ///< Loads a number.
    void load(const Rope &rope); ///< Loads a rope.
    void turn(double angle);     ///< Turns by an angle.
    void turn(int steps);        ///< Turns by steps.
    void turn(Side side);        ///< Turns to a side.
    /** Waits for \f$ 2^n \f$ seconds. */
    void wait(int n);
    /** \overload */
    void wait(double n);
    /** Drifts by \f$ \frac{1}{n} \f$ miles. */
    void drift(int n);
    /** Example:
     * \code tug.honk(); \endcode */
    void honk();
    Rope spare();                ///< Gives a spare rope.
    void pull();                 ///< Pulls.
    Rope line;                   ///< Its line.
    Rope lines[2];               ///< Its other lines.
    std::vector<Rope> ropes();   ///< Gives all its ropes.
    char *hold(int at);          ///< Gives bytes.
    /// Gives things.
    template <class T> T *hold(int at);
};

void show(const Flag &flag);       ///< Shows a flag.
void show(const Cargo &cargo);     ///< Shows cargo.
void scan(const char *const *all); ///< Reads words.
Tug launch();                      ///< Launches a tug.
std::shared_ptr<Tug> hire();       ///< Hires a tug.
Rope operator+(Rope a, Rope b);    ///< Ties two ropes.
/// Packs a thing.
template <class T> Box<T> pack(const T &thing);

}
