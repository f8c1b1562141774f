/** @file
 * Gate one. */

/** The limit of gate one. */
#define LIMIT 66

/** Resets gate one. */
static void reset(void) {}

/** Fills the dock. */
int fill(int id, count_t n) { return 0; }
