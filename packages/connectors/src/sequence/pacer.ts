/** Lateness up to this, from timers or garbage collection, is made up. More is backpressure, and is not. */
const CATCH_UP_MS = 200;

/** Spaces records evenly in time. Times are milliseconds on any steady clock. */
export class Pacer {
  readonly #interval: number;
  #nextDue: number;

  constructor(perSecond: number, firstDue: number) {
    this.#interval = 1000 / perSecond;
    this.#nextDue = firstDue;
  }

  get nextDue(): number {
    return this.#nextDue;
  }

  /** How many records to emit now, at most `limit`. They count as emitted. */
  take(now: number, limit: number): number {
    if (now < this.#nextDue) return 0;
    const oldestDue = Math.max(this.#nextDue, now - CATCH_UP_MS);
    const count = Math.min(limit, Math.floor((now - oldestDue) / this.#interval) + 1);
    this.#nextDue = oldestDue + count * this.#interval;
    return count;
  }
}
