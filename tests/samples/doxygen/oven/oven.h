/** \file
 *  C, written as if it had classes. */

/** An oven. */
struct oven {
    /** Degrees. */
    int degrees;
};
/** Its usual name. */
typedef struct oven oven_t;

/** Opens it. \relates oven */
void oven_open(struct oven *oven);
/** Shuts it. \memberof oven */
void oven_shut(struct oven *oven);
/** Whether it is hot. \relates oven */
#define OVEN_IS_HOT(oven) ((oven)->degrees > 100)
/** The most. \memberof oven */
#define OVEN_MAX 1300
/** Counts them. */
int oven_count(void);
