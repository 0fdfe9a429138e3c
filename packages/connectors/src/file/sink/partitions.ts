// Folders are named as Hive names them, which Spark, DuckDB, Trino and Flink all read.

import { inspect } from 'node:util';
import { Decimal, isMoment, requireFunction, requireOptions, UsageError } from '@millrace/core';
import { timePartitioner, type TimePartition } from './time-partitions.ts';

export const NO_VALUE = '__HIVE_DEFAULT_PARTITION__';
const MAX_NAME_BYTES = 255;
/** What Hive escapes, and what Windows refuses in a name or drops from its end. */
// eslint-disable-next-line no-control-regex
const UNSAFE = /[\x00-\x1f\x7f"#%'*/:<=>?[\\\]^{|]|[. ]$/g;

/** A field's name, a computed value, or a unit of time. */
export type Partition<T> =
  | (unknown extends T ? string : keyof T & string)
  | { readonly name: string; readonly value: (record: T) => unknown }
  | TimePartition;

/** The folder of a record, relative to the sink's. */
export type Partitioner<T> = (record: T, timestamp: number) => string;

export function toPartitioner<T>(partitions: Partition<T> | readonly Partition<T>[]): Partitioner<T> | undefined {
  const levels = ([partitions].flat() as Partition<T>[]).map(toLevel);
  if (levels.length <= 1) return levels[0];
  return levels.reduce((outer, inner) => (record, time) => `${outer(record, time)}/${inner(record, time)}`);
}

function toLevel<T>(partition: Partition<T>): Partitioner<T> {
  if (typeof partition === 'string') return byValue(partition, (record) => fieldOf(record, partition));
  if (typeof partition !== 'object' || partition === null) {
    throw new UsageError(
      `fileSink's partitionBy takes a field's name, { name, value } or { unit, timeZone }, not ${inspect(partition)}`,
    );
  }
  if (!('name' in partition)) return timePartitioner(partition);
  requireOptions(partition, ['name', 'value'], 'A computed partition');
  return byValue(partition.name, requireFunction(partition.value, "A partition's value"));
}

function fieldOf(record: unknown, field: string): unknown {
  if (typeof record === 'object' && record !== null) return (record as Record<string, unknown>)[field];
  throw new Error(`The record is not an object, so it has no field "${field}" to partition by`);
}

function byValue<T>(name: string, valueOf: (record: T) => unknown): Partitioner<T> {
  if (typeof name !== 'string' || name === '') throw new UsageError(`A partition needs a name, not ${inspect(name)}`);
  // Readers pass over a folder whose name starts with a dot or an underscore.
  const prefix = `${name.replace(UNSAFE, escape).replace(/^[._]/, escape)}=`;
  return (record) => {
    const folder = prefix + (toText(valueOf(record), name).replace(UNSAFE, escape) || NO_VALUE);
    if (3 * folder.length <= MAX_NAME_BYTES || Buffer.byteLength(folder) <= MAX_NAME_BYTES) return folder;
    throw new Error(`The value of the partition "${name}" is too long for a folder's name of ${MAX_NAME_BYTES} bytes`);
  };
}

function toText(value: unknown, name: string): string {
  if (typeof value === 'string') return value;
  if (value === null || value === undefined) return '';
  if (typeof value === 'number' || typeof value === 'bigint' || typeof value === 'boolean') return String(value);
  if (isMoment(value)) return value.toISOString();
  if (value instanceof Decimal) return value.toString();
  throw new Error(
    `The partition "${name}" needs a string, a number, a boolean or a date, not ${inspect(value, { depth: 0 })}`,
  );
}

function escape(character: string): string {
  return `%${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`;
}
