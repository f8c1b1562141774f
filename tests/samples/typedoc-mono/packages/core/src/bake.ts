/** For baking. */
interface Options {
  /** Degrees. */
  heat: number;
}

/** Bakes. */
export function bake(options: Options): void {}
