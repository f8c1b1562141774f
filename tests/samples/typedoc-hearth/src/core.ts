/** Bakes. */
export abstract class Oven<T = string> {
  /** Makes one. */
  constructor(heat: number);
  constructor(name: string);
  constructor(_: number | string) {}
  /** How many there are. */
  static get count(): number { return 0; }
  /** How many loaves this one holds. */
  count = 1;
  /** What it burns. */
  abstract get fuel(): string;
  /** What is left. */
  protected get soot(): number { return 0; }
  /** Its heat. */
  get heat(): number { return 0; }
  set heat(value: number) {}
  /** Its tray. */
  tray?: Tray;
  /** Is called when it is done. */
  onDone: (loaf: T) => void = () => {};
  /** Its dials. */
  dials: { top: number; bottom: number } = { top: 0, bottom: 0 };
  /**
   * Bakes by the clock.
   *
   * ## Safety
   *
   * > heat: keep it low
   *
   * @param minutes For how long.
   * @param options How.
   */
  bake(minutes: number, options?: { fan: boolean }): void;
  /** Bakes a loaf. */
  bake(loaf: T): void;
  bake(_: unknown): void {}
  /**
   * Sweeps it.
   * @category Care
   */
  sweep(): { ash: number } { return { ash: 0 }; }
  /** @deprecated Use `bake`. */
  old(): void {}
  /** A method with the name of a keyword. */
  get(key: string): string { return key; }
  /** Closes them all. */
  static close(): void {}
}

/** Holds loaves. */
export interface Tray {
  /** How heavy. */
  readonly weight: number;
  /** Its shelf. */
  "shelf-name"?: string;
  /** Moves it. */
  slide(by: number): void;
}

/** @deprecated Use `Oven`. */
export class Old {}

/** How brown. */
export enum Crust {
  /** Hardly. */
  Pale,
  /** Very. */
  Dark = 5,
}

/** What to bake. */
export type Recipe = {
  /** How much flour. */
  flour: number;
};

/** Another name. */
export type Sheet = Tray;

/** The settings. */
export const settings = {
  /** Whether it is on. */
  isOn: true,
};

/** The usual tray. */
export const usual: Tray = { weight: 0, slide() {} };

/** Lights it. */
export function light(): void;
/** Lights it later. */
export function light(after: number): void;
export function light(_?: number): void {}

/** Its parts. */
export namespace parts {
  /** Blows. */
  export class Fan {
    /** Spins. */
    spin(speed: number): void {}
  }
  /** Oils them. */
  export function oil(): void {}
}
