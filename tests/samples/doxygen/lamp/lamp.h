/** @file */

namespace lamp {
inline namespace v1 {
/** Dims it. */
void dim(int percent);
}
}

/** @defgroup picking Picking
 * @{ */

/** A kind of tool. */
struct fast {};

/** Chooses a tool. */
template <class A> struct Picker {
    /** Any tool. */
    template <class M, class Kind> struct Tool {
        /** Makes any. @ingroup picking */
        static void make();
    };
    /** A fast tool. */
    template <class M> struct Tool<M, fast> {
        /** Makes a fast one. @ingroup picking */
        static void make();
    };
};

/** @} */

/** @requirement REQ-7 Light
 * The lamp shall shine. */

/** Softens the light. */
struct Shade {
    /** Of a size. */
    void load(const char *name, int size);
    /** Into anything. */
    template <class T> void load(const char *name, T &result);
    /** Quietly. */
    void load(const char *name, int size, bool is_quiet);
};

/** Owns a thing. */
template <class T> struct Holder {
    /** The thing. */
    T *operator->() const;
};
