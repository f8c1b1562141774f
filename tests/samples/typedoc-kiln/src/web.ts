export { Gauge, Kiln as Oven } from "./core";

/** Serves. */
export function serve(): void {}
