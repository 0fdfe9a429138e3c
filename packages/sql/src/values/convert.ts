// What CAST does to a value.

import { canonicalKey } from '@millrace/core';
import { digitsOf, isBinary, isComposite, isExact, isInterval, partTypesOf } from '../types/coercion.ts';
import {
  type IntegerKind,
  isInteger,
  isKind,
  isText,
  isTimestamp,
  MAX_LENGTH,
  type SqlType,
} from '../types/sql-type.ts';
import { lengthOf, sliceOf } from './code-points.ts';
import {
  decimalToNumber,
  divide,
  numberToDecimal,
  powerOfTen,
  rescale,
  withinPrecision,
  wrap,
  wrap64,
} from './exact.ts';
import { readBoolean, readDate, readDecimal, readDouble, readInteger, readTime, readTimestamp } from './from-text.ts';
import { textOf, toUtf8 } from './text.ts';
import { cutMillis, DAY_MS, dayOf, millisOf, nanosOf, timeOfDay, timestampOf, zoneOf } from './time.ts';
import { type Exact, ticksPerMillisecond, toExact, type Value } from './value.ts';

/** It is not given NULL. It gives undefined for a value that the new type has nothing for. */
export type Convert = (value: never) => Value | undefined;

export const BITS: Readonly<Record<IntegerKind, number>> = { TINYINT: 8, SMALLINT: 16, INT: 32, BIGINT: 64 };

/** For a cast that `canCast` allows. Undefined if every value stays as it is. */
export function converter(from: SqlType, to: SqlType, timeZone: string): Convert | undefined {
  if (from.kind === 'NULL') return undefined;
  if (isText(to) || isBinary(to)) return toString(from, to, timeZone);
  if (isText(from)) return fromText(to, timeZone);
  if (isComposite(to)) return toComposite(from, to, timeZone);
  if (isTimestamp(to) || isKind(to, 'DATE', 'TIME')) return toTime(from, to, timeZone);
  if (to.kind === 'BOOLEAN') return from.kind === 'BOOLEAN' ? undefined : (value: Exact) => value !== 0;
  if (isInterval(to)) return undefined;
  if (from.kind === 'BOOLEAN') return chain(Number, toNumber({ kind: 'TINYINT', nullable: false }, to));
  return toNumber(from, to);
}

function chain(first: Convert | undefined, second: Convert | undefined): Convert | undefined {
  return first && second ? (value) => second(first(value) as never) : (first ?? second);
}

function toString(from: SqlType, to: SqlType & { length: number }, timeZone: string): Convert | undefined {
  const isAlike = isText(to) ? isText(from) : isBinary(from);
  const write = isAlike ? undefined : isText(to) ? textOf(from, timeZone) : toUtf8;
  const given = isAlike && 'length' in from ? from.length : MAX_LENGTH;
  const isPadded = isKind(to, 'CHAR', 'BINARY') && to.length < MAX_LENGTH;
  if (isPadded ? from.kind === to.kind && given === to.length : given <= to.length) return write;
  const padding = !isPadded ? '' : isText(to) ? ' ' : '\0';
  return chain(write, (text: string) => {
    const lacking = to.length - lengthOf(text);
    return lacking < 0 ? sliceOf(text, 0, to.length) : text + padding.repeat(lacking);
  });
}

function fromText(to: SqlType, timeZone: string): Convert {
  if (isInteger(to)) return (text: string) => readInteger(text, BITS[to.kind]);
  if (to.kind === 'DECIMAL') return (text: string) => readDecimal(text, to);
  if (to.kind === 'TIME') return (text: string) => readTime(text, to.precision);
  if (isTimestamp(to)) {
    const zone = zoneOf(to.kind === 'TIMESTAMP' ? 'UTC' : timeZone);
    return (text: string) => readTimestamp(text, to.precision, zone);
  }
  if (to.kind !== 'FLOAT') return to.kind === 'DOUBLE' ? readDouble : to.kind === 'DATE' ? readDate : readBoolean;
  return (text: string) => {
    const value = readDouble(text);
    return value && Math.fround(value);
  };
}

function toNumber(from: SqlType, to: SqlType): Convert | undefined {
  if (!isExact(to)) {
    const { scale } = digitsOf(from);
    const widen = isKind(from, 'BIGINT', 'DECIMAL')
      ? (value: Exact): number => decimalToNumber(value, scale)
      : undefined;
    return chain(widen, to.kind === 'FLOAT' && from.kind !== 'FLOAT' ? Math.fround : undefined);
  }
  if (!isExact(from)) return fromApproximate(to);
  const [given, wanted] = [digitsOf(from), digitsOf(to)];
  if (isInteger(to)) {
    if (isInteger(from) && given.precision <= wanted.precision) return undefined;
    const [unit, bits] = [powerOfTen(given.scale), BITS[to.kind]];
    return (value: Exact) => (bits === 64 ? wrap64(divide(value, unit)) : wrap(divide(value, unit), bits));
  }
  if (given.scale === wanted.scale && given.precision <= wanted.precision) return undefined;
  return (value: Exact) => withinPrecision(rescale(value, given.scale, wanted.scale), wanted.precision);
}

/** As in Java, NaN becomes 0, and what is too large becomes the largest INT or BIGINT. */
function fromApproximate(to: SqlType): Convert {
  const { precision, scale } = digitsOf(to);
  if (!isInteger(to)) {
    return (value: number) =>
      Number.isFinite(value) ? withinPrecision(numberToDecimal(value, scale), precision) : undefined;
  }
  const bits = BITS[to.kind];
  if (bits < 64) return (value: number) => wrap(Math.min(Math.max(value, -(2 ** 31)), 2 ** 31 - 1), bits);
  return (value: number) => {
    if (!(Math.abs(value) > Number.MAX_SAFE_INTEGER)) return Math.trunc(value) || 0;
    return value >= 2 ** 63 ? 2n ** 63n - 1n : toExact(BigInt(Math.max(value, -(2 ** 63))));
  };
}

function toTime(from: SqlType, to: SqlType, timeZone: string): Convert | undefined {
  const [given, wanted] = [from, to].map((type) => ('precision' in type ? type.precision : 0));
  const [isLocal, isInstant] = [from, to].map((type) => type.kind === 'TIMESTAMP_LTZ');
  const isHeldAlike = !isTimestamp(to) || ticksPerMillisecond(given) === ticksPerMillisecond(wanted);
  if (from.kind === to.kind && given <= wanted && isHeldAlike) return undefined;
  const zone = zoneOf(isLocal === isInstant ? 'UTC' : timeZone);
  const shift = isLocal ? zone.toWallTime : zone.toInstant;
  const held = isTimestamp(from) ? given : 3;
  const unit = from.kind === 'DATE' ? DAY_MS : 1;
  const millis = (value: Exact): number => shift(millisOf(value, held) * unit);
  if (to.kind === 'DATE') return (value: Exact) => dayOf(millis(value));
  if (to.kind === 'TIME') return (value: Exact) => cutMillis(timeOfDay(millis(value)), wanted);
  return (value: Exact) => timestampOf(millis(value), nanosOf(value, held), wanted);
}

function toComposite(from: SqlType, to: SqlType, timeZone: string): Convert | undefined {
  const wanted = partTypesOf(to);
  const parts = partTypesOf(from).map((part, i) => converter(part, wanted[i], timeZone));
  if (parts.every((part) => !part)) return undefined;
  if (isKind(to, 'ARRAY', 'ROW')) return eachOf(parts);
  const convertEntries = eachOf([eachOf([parts[0], parts[1]])]);
  return (value) => {
    const entries = convertEntries(value) as Value[][] | undefined;
    return entries && withDistinctKeys(entries, to);
  };
}

/** A single converter serves every position. */
function eachOf(parts: readonly (Convert | undefined)[]): Convert {
  return (values: Value[]) => {
    const converted = values.map((value, i) => {
      const convert = parts[i % parts.length];
      return convert && value !== null ? convert(value as never) : value;
    });
    return converted.includes(undefined) ? undefined : (converted as Value[]);
  };
}

/** Of a MAP's equal keys the last wins, and a MULTISET adds their counts. */
export function withDistinctKeys(entries: readonly (readonly Value[])[], type: SqlType): Value[][] {
  const byKey = new Map<unknown, Value[]>();
  for (const [key, value] of entries) {
    const identity = Array.isArray(key) ? canonicalKey(key) : key;
    const count = type.kind === 'MULTISET' && byKey.get(identity)?.[1];
    byKey.set(identity, [key, count ? (count as number) + (value as number) : value]);
  }
  return [...byKey.values()];
}
