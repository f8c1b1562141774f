/** @file
 * The side of C. */

/** A handle. */
typedef struct tank_s *tank;

/** Opens it. */
tank tank_open(void);
