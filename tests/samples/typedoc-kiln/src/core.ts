import { Emitter } from "dep";

export { Gauge, knead, dials, Unit } from "dep";

/** A coat. */
export class Glaze {
  /** Mixes it. */
  knead(): void {}
}

/**
 * Fires pots.
 *
 * ### Safety
 *
 * A heading in a comment is no member.
 * @category Old/Worn
 */
export class Kiln extends Emitter {
  /** Closes them all. */
  static close(): void {}
  /** The usual size. */
  static size = 1;
  /** This one's size. */
  get size(): number { return 1; }
  /** The usual heat. */
  static heat(): void {}
  /** This one's heat. */
  protected heat(): void {}
  /** Only the class has this. */
  static readonly count = 0;
  /** Fires. */
  fire(spec?: Spec): void {}
  /** What is inside. */
  tray: Tray = new Tray();
  /** All that is inside. */
  trays: Tray[] = [];
  /** What is on top, if anything. */
  top: Tray | undefined;
  /** One or the other. */
  either: Tray | Glaze = new Tray();
  /** A promise of one. */
  later: Promise<Tray> = Promise.resolve(new Tray());
  /** Makes one. */
  maker: () => Tray = () => new Tray();
  /** The one below. */
  get below(): Tray { return this.tray; }
  /** Each pot. */
  *[Symbol.iterator](): Iterator<number> {}
}

/** Holds pots. */
export class Tray {
  /** Moves this one. */
  slide(): void {}
  /** How heavy. */
  weight = 0;
  /** Makes one. */
  static empty(): Tray { return new Tray(); }
}
/** About trays. */
export namespace Tray {
  /** Moves any. */
  export function slide(): void {}
}

/** What to fire. */
export interface Spec {
  /** How hot. */
  heat: number;
  /** How heavy. */
  weight: number;
}
/** Has a label. */
export interface Labelled<T = string> {
  /** The label. */
  label: T;
}
/** Flags. */
export interface Flags {
  /** How many. */
  threads?: number;
}
/** Settings. */
export interface Env {
  /** For WebAssembly. */
  wasm: Flags;
}
/** The settings. */
export const env: Env = { wasm: {} };

/** A firing. */
export interface Session {
  /** Runs it. */
  run(): void;
}
/** Makes firings. */
export interface SessionFactory {
  /** Makes one. */
  create(): Session;
}
/** The maker of firings. */
export const Session: SessionFactory = { create: () => ({ run() {} }) };

/** Another name. */
export type Pot = Kiln;
/** Another name for another name. */
export type Crock = Pot;
/** Both. */
export type Batch = Spec & Tray & Labelled<Glaze>;
/** Either. */
export type Load = Spec | Tray;
/** Many. */
export type Specs = Spec[];
/** Its keys. */
export type Key = keyof Spec;
/** The class itself. */
export const Rack: typeof Tray = Tray;

/** Inside. */
export namespace inner {
  /** A cover. */
  export class Lid {
    /** Lifts it. */
    lift(): void {}
  }
}
/** Outside. */
export namespace shop {
  export import Lid = inner.Lid;
}

enum Phase { Cold, Warm }
/** Uses what is not exported. */
export interface Cycle {
  /** The start. */
  start: Phase.Warm;
  /** Any. */
  now: Phase;
}
