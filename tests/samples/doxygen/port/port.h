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
