/** The old gauge. */
export class Gauge {
  /** Taps it. */
  tap(): void {}
}
