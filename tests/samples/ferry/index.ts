/** A rope. */
export class Rope {
  /** Coils it. */
  coil(): this { return this; }
}

/** A hold. */
export class Hold<T = Rope> {
  /** Adds a thing. */
  push(thing: T): void {}
  /** Takes a thing. */
  take(): T { throw new Error(); }
}

/** A ferry. */
export class Ferry {
  /** Its line. */
  line: Rope | null = null;
  /** Its ropes. */
  ropes: Rope[] = [];
  /** Sails. */
  sail(): void {}
  /** Opens the hold. */
  async hold(): Promise<Hold> { return new Hold(); }
  /** Visits each rope. */
  each(visit: (rope: Rope, index: number) => void): void {}
  /** The first rope. */
  get first(): Rope { return new Rope(); }
}

/** Packs a thing. */
export function pack<T>(thing: T): Hold<T> { return new Hold<T>(); }

/** A stack, as a type. */
export interface Stack {
  /** Its height. */
  height: number;
}
/** Makes a stack. */
export function Stack(): Stack { return { height: 0 }; }

/** A plan, as a type. */
export type Plan = { days: number };
/** The usual plan. */
export const Plan: Plan = { days: 1 };

/** Helpers. */
export const Utils = {
  /** Limits a number. */
  clamp(value: number): number { return value; },
};

/** The service, which hosts also give as a global. */
export declare var FerryApp: Ferry;

/** The default export. */
export default class Pier {
  /** Moors a ferry. */
  moor(ferry: Ferry): void {}
}
