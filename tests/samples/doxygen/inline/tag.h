/** \file
 *  Tags. */

/** A tag. */
struct Tag {
    /** Its value. */
    union {
        int n; /**< A number. */
        /** Two numbers. */
        struct {
            int a; /**< The first. */
            int b; /**< The second. */
        } pair;
    };
};
