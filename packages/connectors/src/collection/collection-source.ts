import { inspect } from 'node:util';
import { UsageError, type Source } from '@millrace/core';
import { BATCH_SIZE } from '../batch-size.ts';

export function collectionSource<T>(items: Iterable<T>): Source<T, readonly T[]> {
  if (typeof items?.[Symbol.iterator] !== 'function') {
    throw new UsageError(`fromCollection needs an array or another iterable, not ${inspect(items, { depth: 0 })}`);
  }
  // Taken now: an iterator can be read only once, and the caller may go on to change an array.
  const snapshot = Array.from(items);
  return {
    name: 'collection',
    bounded: true,
    parallel: false,
    splits: () => [snapshot],
    *read(split) {
      for (let start = 0; start < split.length; start += BATCH_SIZE) yield split.slice(start, start + BATCH_SIZE);
    },
    describe: () => 'the collection',
    locate: (_split, index) => ({ index }),
  };
}
