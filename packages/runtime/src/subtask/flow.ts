import { type Clock, type Flow, NO_SPLIT } from '@millrace/core';

/** How long a subtask works before the others on its thread have their turn. */
const TURN_MS = 1;
/** No record's latency counts there, and each turn costs some tens of microseconds. */
const BATCH_TURN_MS = 4;
/** Reading the clock costs as much as a record, so the budget adapts until it is read about this often. */
const CHECK_EVERY_MS = 0.2;
const MAX_BUDGET = 4096;

export class SubtaskFlow implements Flow {
  budget = 0;
  now: number;
  split = NO_SPLIT;
  indexInSplit = 0;
  lane = 0;
  keyHash = 0;

  /** Until the next turn. */
  isPaused = false;
  isOutputFull = false;
  private pendingWork = 0;
  private failure: { readonly error: unknown } | undefined;
  /** Waiting since earlier, and deferred by the code that is running now, which goes before those. */
  private waiting: (() => void)[] = [];
  private justDeferred: (() => void)[] = [];
  private grantedBudget = 1;
  private checkedAt = 0;
  private turnEndsAt = 0;
  private readonly turnMs: number;
  private readonly clock: Clock;
  private readonly wakeThread: () => void;

  constructor(clock: Clock, wakeThread: () => void, isBatch: boolean) {
    this.turnMs = isBatch ? BATCH_TURN_MS : TURN_MS;
    this.clock = clock;
    this.now = clock.now();
    this.wakeThread = wakeThread;
  }

  get isWaiting(): boolean {
    return this.pendingWork > 0;
  }

  get hasDeferred(): boolean {
    return this.waiting.length + this.justDeferred.length > 0;
  }

  mustPause(): boolean {
    if (this.isPaused) return true;
    const time = performance.now();
    const fitting = Math.floor((this.grantedBudget * CHECK_EVERY_MS) / (time - this.checkedAt + 1e-6));
    this.grantedBudget = Math.max(1, Math.min(fitting, 2 * this.grantedBudget, MAX_BUDGET));
    if (time < this.turnEndsAt) this.grant(time);
    else this.pause();
    return this.isPaused;
  }

  defer(resume: () => void): void {
    this.justDeferred.push(resume);
  }

  inOrder(action: () => void): void {
    if (this.isPaused) this.defer(action);
    else action();
  }

  drive(loop: Iterator<void>): void {
    if (!loop.next().done) this.defer(() => this.drive(loop));
  }

  waitFor(work: Promise<unknown>): void {
    this.pendingWork++;
    this.pause();
    const settle = (): void => {
      this.pendingWork--;
      this.wakeThread();
    };
    work.then(settle, (error: unknown) => {
      this.failure ??= { error };
      settle();
    });
  }

  blockOnOutput(): void {
    this.isOutputFull = true;
    this.pause();
  }

  /** Throws what work that was waited for rejected with. */
  throwIfFailed(): void {
    if (this.failure) throw this.failure.error;
  }

  beginTurn(): void {
    const time = performance.now();
    this.turnEndsAt = time + this.turnMs;
    this.isPaused = false;
    this.grant(time);
  }

  /** Runs what was deferred, until that is done or the subtask must pause again. */
  resume(): void {
    while (!this.isPaused && this.hasDeferred) {
      if (this.justDeferred.length > 0) this.waiting = [...this.justDeferred.splice(0), ...this.waiting];
      this.waiting.shift()!();
    }
  }

  private grant(time: number): void {
    this.checkedAt = time;
    this.now = this.clock.now();
    this.budget = this.grantedBudget;
  }

  private pause(): void {
    this.isPaused = true;
    this.budget = -1;
  }
}
