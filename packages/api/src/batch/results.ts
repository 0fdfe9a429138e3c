// How batch operators hand records to users' functions, and their results on.

import {
  copyIfPossible,
  type Flow,
  iterateResults,
  NO_SPLIT,
  type OperatorContext,
  type OperatorFactory,
  type Output,
  refusePromise,
  UsageError,
  type Work,
} from '@millrace/core';
import type { NewStep } from '../step.ts';

export type OperatorWork = Extract<Work, { kind: 'operator' }>;

export function withinBudget(create: OperatorFactory): OperatorWork {
  return { kind: 'operator', create, usesMemory: true };
}

export function batchStep(name: string, work: Work, more?: Partial<NewStep>): NewStep {
  return { name, work, timestamps: 'none', needsBatch: true, ...more };
}

/** For a loop over stored records, which yields if this is true. They no longer stand for a place in the source. */
export function mustPause(flow: Flow): boolean {
  flow.split = NO_SPLIT;
  return --flow.budget < 0 && flow.mustPause();
}

/** Emits what `call` returns. An error is blamed on `subject`. */
export function* emitResults(
  { flow, reject }: OperatorContext,
  emit: Output['record'],
  call: () => unknown,
  who: string,
  subject: unknown,
  timestamp = NaN,
): Generator<void> {
  let results: Iterator<unknown> | undefined;
  let isShared = false;
  for (;;) {
    let result: unknown;
    try {
      if (results === undefined) {
        const returned = call();
        isShared = Array.isArray(returned);
        results = iterateResults(returned, who);
      }
      const next = results.next();
      if (next.done) return;
      result = refusePromise(next.value);
    } catch (error) {
      return reject(error, subject);
    }
    emit(result, timestamp);
    if (--flow.budget >= 0 || !flow.mustPause()) continue;
    // Before the pause ends, the function may have filled the same array again for another subtask of this thread.
    if (isShared) results = Array.from(results as IterableIterator<unknown>, copyIfPossible).values();
    isShared = false;
    yield;
  }
}

/** Records that are decoded as a function asks for them. */
export class LazyRecords implements IterableIterator<unknown> {
  private phase: 'fresh' | 'begun' | 'over' = 'fresh';
  private readonly hasMore: () => boolean;
  private readonly take: () => unknown;

  constructor(hasMore: () => boolean, take: () => unknown) {
    this.hasMore = hasMore;
    this.take = take;
  }

  [Symbol.iterator](): this {
    if (this.phase === 'begun')
      throw new UsageError('These records can be gone through only once. If they fit in memory, keep [...records]');
    if (this.phase === 'fresh') this.phase = 'begun';
    return this;
  }

  next(): IteratorResult<unknown> {
    if (this.phase === 'over') throw new UsageError('These records were read after their function had returned');
    return this.hasMore() ? { value: this.take(), done: false } : { value: undefined, done: true };
  }

  close(): void {
    this.phase = 'over';
  }
}
