import { setTimeout as sleep } from 'node:timers/promises';
import { inspect } from 'node:util';
import { LONGEST_TIMER_MS, UsageError, type Batch, type Source } from '@millrace/core';
import { BATCH_SIZE } from '../batch-size.ts';
import { Pacer } from './pacer.ts';

export interface SequenceOptions {
  /** Records per second, over all subtasks together. Without it, as fast as the job takes them. */
  readonly perSecond?: number;
}

interface Range {
  readonly first: number;
  readonly step: number;
  readonly count: number;
}

interface SequenceSplit extends Range {
  /** Its place among the splits. */
  readonly turn: number;
}

/** The cursor is how many of the split's numbers have been given. */
type Numbers = Batch<number, number>;

/** The whole numbers from `first` to `last`, both included. */
export function sequenceSource(
  first: number,
  last: number,
  { perSecond = Infinity }: SequenceOptions = {},
): Source<number, SequenceSplit, number> {
  checkArguments(first, last, perSecond);
  const bounded = last !== Infinity;
  return {
    name: 'sequence',
    identity: `${first} to ${last}`,
    bounded,
    paced: perSecond < Infinity,
    splits(parallelism) {
      const total = last - first + 1;
      const ranges = bounded ? contiguous(first, total, parallelism) : interleaved(first, parallelism);
      return ranges.map((range, turn) => ({ ...range, turn }));
    },
    read(split, { signal, cursor = 0, share }) {
      if (perSecond === Infinity) return readAtOnce(split, cursor);
      // The splits are staggered, so that a low rate is even in total too.
      const delayMs = (Math.min(split.turn, 1 / share - 1) * 1000) / perSecond;
      return readPaced(split, cursor, new Pacer(perSecond * share, performance.now() + delayMs), signal);
    },
    extent: ({ count }, cursor = 0) => ({ read: cursor, total: count }),
    describe: ({ first, step, count }) =>
      bounded ? `numbers ${first} to ${first + (count - 1)}` : `numbers ${first}, ${first + step}, …`,
    locate: (split, index) => ({ number: split.first + index * split.step }),
  };
}

function checkArguments(first: number, last: number, perSecond: number): void {
  const given = `${inspect(first)} to ${inspect(last)}`;
  if (!Number.isSafeInteger(first) || !(Number.isSafeInteger(last) || last === Infinity)) {
    throw new UsageError(`fromSequence needs whole numbers below 2^53 (the last may be Infinity), not ${given}`);
  }
  if (last < first) throw new UsageError(`fromSequence counts upward, so it cannot go from ${given}`);
  if (last !== Infinity && !Number.isSafeInteger(last - first)) {
    throw new UsageError(`fromSequence counts at most 2^53 numbers, and ${given} is more; use Infinity for no end`);
  }
  if (typeof perSecond !== 'number' || !(perSecond > 0)) {
    throw new UsageError(`perSecond must be a number above 0, not ${inspect(perSecond)}`);
  }
}

function contiguous(first: number, total: number, parallelism: number): Range[] {
  const longer = total % parallelism;
  const size = (total - longer) / parallelism;
  return Array.from({ length: Math.min(parallelism, total) }, (_, index) => ({
    first: first + (index * size + Math.min(index, longer)),
    step: 1,
    count: index < longer ? size + 1 : size,
  }));
}

/** An endless sequence has no contiguous parts, so subtasks take turns and every number still comes. */
function interleaved(first: number, parallelism: number): Range[] {
  return Array.from({ length: parallelism }, (_, index) => ({
    first: first + index,
    step: parallelism,
    count: Infinity,
  }));
}

function* readAtOnce(range: Range, from: number): Generator<Numbers> {
  for (let done = from; done < range.count; done += BATCH_SIZE) {
    yield numbers(range, done, Math.min(BATCH_SIZE, range.count - done));
  }
}

async function* readPaced(split: Range, from: number, pacer: Pacer, signal: AbortSignal): AsyncGenerator<Numbers> {
  for (let done = from; done < split.count;) {
    const count = pacer.take(performance.now(), Math.min(BATCH_SIZE, split.count - done));
    if (count > 0) yield numbers(split, done, count);
    done += count;
    // At a high rate something is always due; sleeping after a short batch keeps the reader from spinning.
    if (count < BATCH_SIZE && done < split.count) {
      const wait = Math.ceil(pacer.nextDue - performance.now());
      await sleep(Math.min(Math.max(wait, 1), LONGEST_TIMER_MS), undefined, { signal });
    }
  }
}

function numbers({ first, step }: Range, skip: number, count: number): Numbers {
  const batch = new Array<number>(count);
  for (let index = 0; index < count; index++) batch[index] = first + (skip + index) * step;
  return { records: batch, next: skip + count };
}
