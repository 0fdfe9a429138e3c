// Range partitioning. Each subtask samples the keys of its records, and all find the same boundaries in the samples.

import { ByteWriter, type OperatorFactory } from '@millrace/core';
import type { DataStream } from '../streams.ts';
import type { Upstream } from '../upstream.ts';
import type { SortOrder } from './keys/sort-order.ts';
import { type Summariser, withSummaries } from './partitions.ts';
import { batchStep } from './results.ts';

/** Keys as Latin-1 text, which compares as the bytes do, and the number of records that they stand for. */
type Sample = { readonly keys: string[]; readonly records: number };

const SAMPLE_SIZE = 2048;
/** A longer key is cut short, which can only make the ranges less even. */
const MAX_KEY_BYTES = 256;

export function partitionByRange<T>(records: Upstream, order: SortOrder): DataStream<T> {
  const out = new ByteWriter();
  function keyOf(record: unknown): string {
    out.length = 0;
    order(out, record);
    return out.bytes.toString('latin1', 0, Math.min(out.length, MAX_KEY_BYTES));
  }

  // The subtasks of a thread may be in different rounds, so each sets its own just before it emits.
  let boundariesFor: (subtasks: number) => readonly string[];
  const create: OperatorFactory = (_, output) => {
    const samples: Sample[] = [];
    const known = new Map<number, string[]>();
    function ownBoundariesFor(subtasks: number): string[] {
      if (!known.has(subtasks)) known.set(subtasks, boundaries(samples, subtasks));
      return known.get(subtasks)!;
    }
    return {
      secondRecord(summary) {
        const [subtask, sample] = summary as [number, Sample];
        samples[subtask] = sample;
      },
      record(record) {
        boundariesFor = ownBoundariesFor;
        output.record(record, NaN);
      },
      finish: () => known.clear(),
    };
  };
  const step = batchStep('partitionByRange', { kind: 'operator', create });
  return withSummaries<T>(records, 'sample', () => sampler(keyOf), step).partitionBy((record, subtasks) =>
    rangeOf(keyOf(record), boundariesFor(subtasks)),
  );
}

/** A reservoir. Its choices are the same in every run. */
function sampler(keyOf: (record: unknown) => string): Summariser {
  let sample = { keys: [] as string[], records: 0 };
  let random = 1;
  return {
    add(record) {
      random = (random * 48271) % 0x7fffffff;
      const seen = sample.records++;
      const place = seen < SAMPLE_SIZE ? seen : Math.floor((random / 0x7fffffff) * (seen + 1));
      if (place < SAMPLE_SIZE) sample.keys[place] = keyOf(record);
    },
    take() {
      const taken = sample;
      sample = { keys: [], records: 0 };
      return taken;
    },
  };
}

/** The greatest key of each range but the last. */
function boundaries(samples: readonly Sample[], ranges: number): string[] {
  const weighted = samples
    .flatMap(({ keys, records }) => keys.map((key) => ({ key, weight: records / keys.length })))
    .sort((a, b) => (a.key < b.key ? -1 : a.key > b.key ? 1 : 0));
  const perRange = samples.reduce((sum, { records }) => sum + records, 0) / ranges;
  const found: string[] = [];
  let passed = 0;
  for (const { key, weight } of weighted) {
    passed += weight;
    while (found.length < ranges - 1 && passed >= (found.length + 1) * perRange) found.push(key);
  }
  return found;
}

function rangeOf(key: string, greatest: readonly string[]): number {
  let [low, high] = [0, greatest.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (key <= greatest[middle]) high = middle;
    else low = middle + 1;
  }
  return low;
}
