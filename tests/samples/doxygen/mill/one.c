/** \file */
/** The limit. */
#define LIMIT 1
/** A shaft. */
struct shaft { int length; /**< Long. */ };
/** A handle. */
typedef struct shaft *shaft;
/** A tally. */
struct tally { int count; /**< Many. */ };
/** Counts. */
int tally(int start);
