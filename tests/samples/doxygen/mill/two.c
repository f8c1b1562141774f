/** \file */
/** The limit. */
#define LIMIT 2
