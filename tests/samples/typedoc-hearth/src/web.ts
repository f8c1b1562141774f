export { Oven as Stove, light } from "./core";

/** Serves. */
export function serve(port: number): void {}
