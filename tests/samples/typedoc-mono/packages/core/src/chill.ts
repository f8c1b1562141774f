/** For chilling. */
interface Options {
  /** Degrees below zero. */
  frost: number;
}

/** Chills. */
export function chill(options: Options): void {}
