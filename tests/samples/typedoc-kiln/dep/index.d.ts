/** Shows a level. */
export declare class Gauge {
  /** The level. */
  level: number;
  /** Reads it. */
  read(): number;
  /** Makes one. */
  static zero(): Gauge;
}
/** Works the clay. */
export declare function knead(): void;
/** Sends events. */
export declare class Emitter {
  /** Stops. */
  close(): void;
  /** Turns. */
  spin(): void;
  /** How many listen. */
  get listeners(): number;
}
/** Parts of a gauge. */
export declare namespace dials {
  /** A hand. */
  interface Needle {
    /** Where it points. */
    angle: number;
  }
  /** The widest angle. */
  const widest: number;
}
/** Units. */
export declare enum Unit { Celsius, Kelvin }
