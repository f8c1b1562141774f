export { bake } from "./bake.js";
export { chill } from "./chill.js";

/** A client. */
export class Client {
  /** Sends. */
  send(): void {}
}

/** Opens. */
export function open(): void {}

/** What can be fired. */
export const GLAZES = Object.freeze({
  /** Green. */
  celadonFromTheSouthernKilns: "celadon",
  /** Brown. */
  tenmokuFromTheMountainTemples: "tenmoku",
  /** White. */
  shinoFromTheProvinceOfMino: "shino",
});

/** What a firing needs. */
export type Firing = Partial<{
  /** Degrees. */
  temperatureAtTheTopOfTheChamber: number;
  /** Minutes. */
  timeForWhichThatTemperatureIsHeld: number;
  /** Degrees an hour. */
  rateAtWhichTheChamberCoolsDown: number;
}>;

/** How to bake. */
export interface Recipe {
  /** The oven's settings. */
  oven: {
    /** Degrees. */
    heat: number;
  };
  /** What else there is to know. */
  properties: string;
}
