/** @file
 * A dock. */

int fill(int, long);
