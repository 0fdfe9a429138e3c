import type { Failure } from './report.ts';

/** Times are in milliseconds. */
export type RestartStrategy =
  | { readonly strategy: 'none' }
  | { readonly strategy: 'fixed-delay'; readonly attempts: number; readonly delay: number }
  | { readonly strategy: 'failure-rate'; readonly failures: number; readonly per: number; readonly delay: number }
  | {
      readonly strategy: 'exponential';
      readonly delay: number;
      readonly maxDelay: number;
      readonly multiplier: number;
    };

export type RestartVerdict = { readonly delayMs: number } | { readonly giveUp: Failure };

/** The same error on the same record will come again however often the job restarts. */
const TRIES_PER_RECORD = 3;
/** So will the same error on ever new records, as from a source that cannot replay. */
const TRIES_WITHOUT_PROGRESS = 10;
/** A job that keeps filling its memory does so again, whatever checkpoints it completes on the way. */
const OUT_OF_MEMORY_PERIOD_MS = 3_600_000;
const REMEMBERED_FAULTS = 1000;
const JITTER = 0.1;

/** Decides, failure by failure, whether and when a job starts again. */
export class Restarts {
  count = 0;
  private readonly strategy: RestartStrategy;
  private readonly triesByFault = new Map<string, number>();
  private outOfMemoryTimes: number[] = [];
  private recentTimes: number[] = [];
  private hasProgressed = false;
  private sinceProgress: Failure[] = [];

  constructor(strategy: RestartStrategy) {
    this.strategy = strategy;
  }

  /** A checkpoint has completed: the job works again, and backing off starts over, with no delay at first. */
  noteProgress(): void {
    this.hasProgressed = true;
    this.sinceProgress = [];
    for (const fault of this.triesByFault.keys()) if (fault.endsWith(NO_RECORD)) this.triesByFault.delete(fault);
  }

  judge(failure: Failure, now: number): RestartVerdict {
    if (failure.name === 'UsageError' || this.strategy.strategy === 'none') return { giveUp: failure };
    this.sinceProgress = [...this.sinceProgress.slice(-REMEMBERED_FAULTS), failure];
    const tries = failure.isOutage ? 0 : this.hopelessTries(failure, now);
    if (tries > 0) return { giveUp: { ...failure, tries } };
    const delayMs = this.delay(now);
    if (delayMs === undefined) return { giveUp: failure };
    this.count++;
    return { delayMs };
  }

  /** How often this has been tried, if that is often enough to give up; else 0. */
  private hopelessTries(failure: Failure, now: number): number {
    if (failure.name === 'OutOfMemoryError') {
      this.outOfMemoryTimes = [...this.outOfMemoryTimes.filter((time) => now - time < OUT_OF_MEMORY_PERIOD_MS), now];
      return this.outOfMemoryTimes.length >= TRIES_PER_RECORD ? TRIES_PER_RECORD : 0;
    }
    const { record, position } = failure;
    const fault = errorOf(failure) + (record === undefined ? NO_RECORD : JSON.stringify(position ?? record));
    const tries = (this.triesByFault.get(fault) ?? 0) + 1;
    this.triesByFault.set(fault, tries);
    if (this.triesByFault.size > REMEMBERED_FAULTS) this.triesByFault.delete(this.triesByFault.keys().next().value!);
    if (tries >= TRIES_PER_RECORD) return tries;
    const alike = this.sinceProgress.filter((other) => errorOf(other) === errorOf(failure)).length;
    return alike >= TRIES_WITHOUT_PROGRESS ? alike : 0;
  }

  private delay(now: number): number | undefined {
    const { strategy } = this;
    switch (strategy.strategy) {
      case 'none':
        return undefined;
      case 'fixed-delay':
        return this.count < strategy.attempts ? strategy.delay : undefined;
      case 'failure-rate':
        this.recentTimes = [...this.recentTimes.filter((time) => now - time < strategy.per), now];
        return this.recentTimes.length <= strategy.failures ? strategy.delay : undefined;
      case 'exponential': {
        const step = this.sinceProgress.length - (this.hasProgressed ? 2 : 1);
        const grown = step < 0 ? 0 : strategy.delay * strategy.multiplier ** step;
        return Math.round(Math.min(grown, strategy.maxDelay) * (1 - JITTER * Math.random()));
      }
    }
  }
}

const NO_RECORD = ' on no record';

function errorOf({ operator, name, message }: Failure): string {
  return JSON.stringify([operator, name, message]);
}
