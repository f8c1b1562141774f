/// \file
/// Tongs.

/// Grips.
void grip(int force);
