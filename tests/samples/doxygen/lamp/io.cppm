/** @file */

/** Reading and writing. */
export module mill.io;

/** Reads a sack. */
export void read_sack();
