// Reading a bounded source where it is needed, outside a job's steps.

import {
  type Batch,
  canonicalKey,
  describePosition,
  type ReadContext,
  type Source,
  Unreadable,
  UsageError,
} from '@millrace/core';
import type { Row } from '../values/row.ts';
import type { Value } from '../values/value.ts';
import type { Lookup } from './connector.ts';

const CONTEXT = {
  jobName: '',
  owner: '',
  signal: new AbortController().signal,
  warn() {},
  cursor: undefined,
  share: 1,
};

export async function splitsOf(source: Source<unknown>): Promise<readonly unknown[]> {
  return source.splits!(1, CONTEXT);
}

/** In batches. A record that cannot be read is an error, unless it `skips` those. */
export async function* recordsOf<T>(source: Source<T>, skips = false): AsyncGenerator<T[], void> {
  for (const split of await splitsOf(source)) {
    let count = 0;
    for await (const batch of source.read(split, CONTEXT as unknown as ReadContext)) {
      const { records, offsets } = batch as Batch<T, unknown>;
      const at = skips ? -1 : records.findIndex((record) => record instanceof Unreadable);
      if (at >= 0) {
        const { fault, position = source.locate!(split, offsets?.[at] ?? count + at) } = records[at] as Unreadable;
        throw new UsageError(`The record at ${describePosition(position)} ${fault}`);
      }
      count += records.length;
      yield records.filter((record): record is T => !(record instanceof Unreadable));
    }
  }
}

/** Holds all rows in memory, from the first lookup on. Their first `width` values are wanted, and `key` has the key's places. */
export function lookupInMemory(
  rows: () => AsyncIterable<readonly Row[]>,
  width: number,
  key: readonly number[],
): Lookup {
  const index = new Map<unknown, Value[][]>();
  const keyOf = (values: readonly Value[]): unknown =>
    values.length === 1 && !Array.isArray(values[0]) ? values[0] : canonicalKey(values);
  const find = (values: readonly Value[]): Value[][] => index.get(keyOf(values)) ?? [];
  let loading: Promise<void> | undefined;
  let isLoaded = false;

  async function load(): Promise<void> {
    for await (const batch of rows()) {
      for (const row of batch) {
        const own = keyOf(key.map((position) => row[`c${position}`]));
        if (!index.has(own)) index.set(own, []);
        index.get(own)!.push(Array.from({ length: width }, (_, position) => row[`c${position}`]));
      }
    }
    isLoaded = true;
  }

  return { find: (values) => (isLoaded ? find(values) : (loading ??= load()).then(() => find(values))) };
}
