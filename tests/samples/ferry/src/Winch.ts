/** A winch, in a file of its own. */
export class Winch {}
