/// \file
/// A namespace that has no comment.

/// \defgroup firing Firing

namespace kiln {

/// \ingroup firing
/// Fires it.
void fire(int heat);

/// \ingroup firing
/// Fires it slowly.
void fire(double heat);

/// \ingroup firing
/// A cone's number.
enum Cone {
    Low ///< A low one.
};

/// Cools it.
void cool();

/// A shelf.
template <class T> struct Shelf {
    T load; ///< What is on it.
};

}
