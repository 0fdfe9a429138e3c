import type { DataStream } from '@millrace/api';
import { requireFunction, requireOptions } from '@millrace/core';
import { chanceOf } from '../chance.ts';
import { requireStream } from '../dataflow/partitions.ts';
import { fieldOf } from '../features/fields.ts';
import { requireNumber, requireSeed } from '../options.ts';

export interface SplitOptions<T> {
  /** The chance that a record is for testing. Default 0.2. */
  readonly test?: number;
  /** Records with equal keys stay together. By default the whole record is the key. */
  readonly by?: keyof T | ((record: T) => unknown);
  /** Default 0. */
  readonly seed?: number;
}

/** A record falls on the same side in every run, whatever else is in the stream. */
export function trainTestSplit<T>(
  records: DataStream<T>,
  options: SplitOptions<NoInfer<T>> = {},
): { readonly train: DataStream<T>; readonly test: DataStream<T> } {
  requireStream(records, 'trainTestSplit');
  requireOptions(options, ['test', 'by', 'seed'], 'trainTestSplit');
  const { test = 0.2, by = wholeRecord } = options;
  requireNumber(test, 'test', 'above 0 and below 1', test > 0 && test < 1);
  const seed = requireSeed(options.seed);
  const keyOf = typeof by === 'string' || typeof by === 'number' ? presentField(String(by)) : requireFunction(by, 'by');
  const isTest = (record: T): boolean => chanceOf(seed, keyOf(record)) < test;
  return {
    train: records.filter((record) => !isTest(record)).name('Training records'),
    test: records.filter(isTest).name('Test records'),
  };
}

/** A typed array is no key, but it is a usual way to hold features. */
function wholeRecord(record: unknown): unknown {
  if (
    typeof record !== 'object' ||
    record === null ||
    !Object.values(record).some((value) => ArrayBuffer.isView(value))
  )
    return record;
  const plain = (value: unknown): unknown => (ArrayBuffer.isView(value) ? Array.from(value as Float64Array) : value);
  return Object.fromEntries(Object.entries(record).map(([name, value]) => [name, plain(value)]));
}

function presentField(field: string): (record: unknown) => unknown {
  return (record) => {
    const key = fieldOf(record, field);
    if (key === undefined) throw new Error(`The record has no field "${field}" to split by`);
    return key;
  };
}
