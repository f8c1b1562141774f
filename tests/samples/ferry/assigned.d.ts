/** The package. */
declare namespace ferry {
  /** A dock. */
  class Dock {
    /** Opens it. */
    open(): void;
  }
}
export = ferry;
