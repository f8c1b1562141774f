/** A crane, in a file of its own. */
export class Crane {
  /** Lifts. */
  lift(): void {}
}
