/** \file
 * C's nested and anonymous types.
 */

/** \mainpage
 * See \subpage examples.
 */

/** \page examples Worked examples
 * \section first_steps First steps
 * - \ref event
 * - \ref gear
 */

/** An event. */
struct event {
    /** From a key. */
    struct {
        int code; /**< The key's code. */
    } key;
    /** From a pad. */
    struct {
        int code; /**< The pad's code. */
    } pad;
};

/** A message. */
struct message {
    int kind; /**< Its kind. */
    union {
        int bytes_ctl;  /**< Control bytes. */
        int bytes_data; /**< Data bytes. */
    };
};

/** A tray. */
typedef struct tray {
    int slots; /**< Its slots. */
} tray_t;

/** A part. */
struct part {
    int weight; /**< Its weight. */
};

/** A gear.
 * \extends part
 */
struct gear {
    int teeth; /**< Its teeth. */
};

/** A gear's sense.
 * \memberof gear
 */
enum gear_sense {
    GEAR_LEFT /**< To the left. */
};

/** A gear's ratio.
 * \memberof gear
 */
typedef float gear_ratio;

/** Opens a tray. */
int tray_open(struct tray *t);
