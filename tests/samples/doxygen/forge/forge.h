/// \file
/// Things that are documented inside other things' pages.

/// \defgroup drive The drive
/// It turns.

/** \page belts Belts
 * \ingroup drive
 * They slip.
 */

/// \example fan.c
/// A demo.

/// \dir tools
/// The tools.

/// Turns it on.
///
/// Always.
#define GEO_ON 1

/// Shapes.
namespace geo {

/// A simple struct.
struct S {
    int size; ///< Its size.
};

/// A wheel.
struct Wheel {
    /// Its hub.
    union Hub {
        /// The bits.
        struct Bits {
            int low; ///< The low ones.
        } bits;      ///< As bits.
    } hub;           ///< The hub.
    void spin();     ///< Spins it.
};

/// A base.
class Base {
public:
    /// Options.
    struct Opt {
        int n; ///< The option.
    };
    int n;    ///< The member.
    void f(); ///< Does it.
};

/// A count.
extern int count;

/// \addtogroup drive
/// @{

/// \name
/// @{
typedef int Turns; ///< Turns.
/// Winds it.
///
/// By whole turns.
void wind(int turns);
/// Winds it.
///
/// Finely.
void wind(double turns);
/// @}

/// A hook.
struct Hook {
    /// Is called back.
    ///
    /// With the turns.
    void (*cb)(int);
};

/// @}

}
