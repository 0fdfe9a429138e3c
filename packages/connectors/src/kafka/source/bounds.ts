import { inspect } from 'node:util';
import { UsageError } from '@millrace/core';

/** By topic and partition: `{ orders: { 0: 1200, 1: 980 } }`. */
export type KafkaOffsets = Readonly<Record<string, Readonly<Record<number, number>>>>;

/** A time stands for each partition's first record whose timestamp is that or later. */
type Place = { readonly time: Date | number } | { readonly offsets: KafkaOffsets };

export type KafkaStart = 'earliest' | 'latest' | 'committed' | 'committed-or-latest' | Place;
export type KafkaEnd = 'latest' | Place;

export function requireBound<Bound extends KafkaStart>(bound: Bound, names: readonly string[], what: string): Bound {
  if (typeof bound === 'string' ? names.includes(bound) : isPlace(bound)) return bound;
  throw new UsageError(
    `${what} must be ${names.map((name) => `'${name}'`).join(', ')}, { time: a Date or milliseconds } or ` +
      `{ offsets: { topic: { partition: offset } } }, not ${inspect(bound, { depth: 3, breakLength: Infinity })}`,
  );
}

function isPlace(place: unknown): boolean {
  if (!isRecord(place) || Object.keys(place).length !== 1) return false;
  const { time, offsets } = place;
  if (time !== undefined) return isCount(time instanceof Date ? time.getTime() : time);
  return isRecord(offsets) && Object.values(offsets).every(areOffsets);
}

function areOffsets(byPartition: unknown): boolean {
  return (
    isRecord(byPartition) &&
    Object.entries(byPartition).every(([partition, offset]) => /^(0|[1-9]\d*)$/.test(partition) && isCount(offset))
  );
}

/** A Map would pass for an empty object. */
function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !(value instanceof Map);
}

function isCount(value: unknown): boolean {
  return Number.isSafeInteger(value) && (value as number) >= 0;
}
