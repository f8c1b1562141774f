/** @file
 * Gate two. */

/** The limit of gate two. */
#define LIMIT 2

/** Resets gate two. */
static void reset(void) {}
