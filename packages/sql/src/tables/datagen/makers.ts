import { canonicalKey } from '@millrace/core';
import { isBinary, isExact } from '../../types/coercion.ts';
import { describeType, isInteger, isKind, isNumeric, isText, MAX_LENGTH, type SqlType } from '../../types/sql-type.ts';
import { BITS } from '../../values/convert.ts';
import { add, powerOfTen, rescale } from '../../values/exact.ts';
import { readDecimal, readDouble } from '../../values/from-text.ts';
import { cutMillis, dayOf, timeOfDay, timestampOf } from '../../values/time.ts';
import { type Exact, toExact, type Value } from '../../values/value.ts';
import type { Options } from '../options.ts';
import type { Random } from './random.ts';

const USUAL_TEXT_LENGTH = 100;
const USUAL_COLLECTION_LENGTH = 3;
const LONGEST = 2 ** 24;
const MAX_FLOAT = 3.4028234663852886e38;

type Make = (random: Random, row: number) => Value;

export interface Maker {
  readonly make: Make;
  /** How many rows it has values for. */
  readonly count: number;
}

/** `options` are those under `fields.<name>.`. */
export function makerOf(type: SqlType, options: Options): Maker {
  if (options.oneOf('kind', ['random', 'sequence']) === 'sequence') return sequenceOf(type, options);
  const nullRate = readDouble(options.text('null-rate') ?? '0') ?? NaN;
  if (!(nullRate >= 0 && nullRate <= (type.nullable ? 1 : 0)))
    options.mustBe('null-rate', type.nullable ? 'from 0 to 1' : '0 for NOT NULL');
  const counts = [Infinity];
  const make = randomOf(type, options, (part, name) => {
    const maker = makerOf(part, options.within(`${name}.`));
    counts.push(maker.count);
    return maker.make;
  });
  const orNull: Make = (random, row) => (random.fraction() < nullRate ? null : make(random, row));
  return { make: nullRate === 0 ? make : orNull, count: Math.min(...counts) };
}

function sequenceOf(type: SqlType, options: Options): Maker {
  if (!isNumeric(type) && !isText(type) && !isBinary(type))
    options.fail('kind', `cannot be 'sequence' for ${describeType(type, false)}`);
  const [least, most] = isExact(type)
    ? rangeOf(type).map((bound) => bound / BigInt(powerOfTen(scaleOf(type))))
    : [-(2n ** 63n), 2n ** 63n - 1n];
  const [start, end] = ['start', 'end'].map((key) => exactOption(options, key, 0, least, most) ?? options.lacks(key));
  if (end < start) options.fail('end', 'is less than its start');
  const [first, scale] = [toExact(start), scaleOf(type)];
  const toValue = (number: Exact): Value => {
    if (isExact(type)) return scale === 0 ? number : rescale(number, 0, scale);
    if (isNumeric(type)) return type.kind === 'FLOAT' ? Math.fround(Number(number)) : Number(number);
    return isText(type)
      ? String(number)
      : Buffer.from(BigInt.asUintN(64, BigInt(number)).toString(16).padStart(16, '0'), 'hex').toString('latin1');
  };
  return { make: (_, row) => toValue(add(first, row)), count: Number(end - start) + 1 };
}

function randomOf(type: SqlType, options: Options, partOf: (type: SqlType, name: string) => Make): Make {
  if (isExact(type) || isKind(type, 'INTERVAL_MONTHS', 'INTERVAL_MILLIS')) return exactOf(type, options);
  if (isText(type) || isBinary(type)) return stringOf(type, options);
  if (isKind(type, 'FLOAT', 'DOUBLE')) {
    const bound = (key: string, usual: number): number =>
      readDouble(options.text(key) ?? String(usual)) ?? options.mustBe(key, 'a number');
    const [min, max] = [bound('min', 0), bound('max', type.kind === 'FLOAT' ? MAX_FLOAT : Number.MAX_VALUE)];
    if (!(min <= max)) options.fail('max', 'is less than its min');
    const round = type.kind === 'FLOAT' ? Math.fround : Number;
    return (random) => round(2 * (min / 2 + random.fraction() * (max / 2 - min / 2)));
  }
  if (isKind(type, 'TIMESTAMP', 'TIMESTAMP_LTZ')) {
    const past = options.duration('max-past') ?? 0;
    return (random) => timestampOf(Date.now() - random.below(past + 1), 0, type.precision);
  }
  if (type.kind === 'DATE') return () => dayOf(Date.now());
  if (type.kind === 'TIME') return () => cutMillis(timeOfDay(Date.now()), type.precision);
  if (type.kind === 'BOOLEAN') return (random) => random.bits() >= 2 ** 31;
  if (type.kind === 'ROW') {
    const makers = type.fields.map((field) => partOf(field.type, field.name));
    return (random, row) => makers.map((make) => make(random, row));
  }
  if (type.kind !== 'MAP' && !('element' in type)) return () => null;
  const length = lengthOption(options, LONGEST) ?? USUAL_COLLECTION_LENGTH;
  const first = type.kind === 'MAP' ? partOf(type.key, 'key') : partOf(type.element, 'element');
  if (type.kind === 'ARRAY') return (random, row) => Array.from({ length }, () => first(random, row));
  const second: Make = type.kind === 'MAP' ? partOf(type.value, 'value') : (random) => 1 + random.below(10);
  return (random, row) => {
    const entries = Array.from({ length }, () => [first(random, row), second(random, row)]);
    return [...new Map(entries.map((entry) => [canonicalKey(entry[0]), entry])).values()];
  };
}

function exactOf(type: SqlType, options: Options): Make {
  const [least, most] = rangeOf(type);
  const usualMin = isInteger(type) ? least : 0n;
  const [min = usualMin, max = most] = ['min', 'max'].map((key) =>
    exactOption(options, key, scaleOf(type), least, most),
  );
  if (max < min) options.fail('max', 'is less than its min');
  const [first, count] = [toExact(min), toExact(max - min + 1n)];
  return typeof count === 'number'
    ? (random) => add(first, random.below(count))
    : (random) => toExact(min + random.bigBelow(count));
}

function stringOf(type: SqlType & { readonly length: number }, options: Options): Make {
  const isFixed = isKind(type, 'CHAR', 'BINARY');
  const longest =
    (isFixed ? undefined : lengthOption(options, type.length)) ??
    (type.length === MAX_LENGTH ? USUAL_TEXT_LENGTH : Math.min(type.length, LONGEST));
  const varies = !isFixed && options.flag('var-len');
  const words = new Uint32Array(Math.ceil(longest / 4));
  const bytes = Buffer.from(words.buffer);
  const isHex = isText(type);
  return (random) => {
    const length = varies ? 1 + random.below(longest) : longest;
    const size = isHex ? Math.ceil(length / 2) : length;
    for (let i = 0; 4 * i < size; i++) words[i] = random.bits();
    return bytes.toString(isHex ? 'hex' : 'latin1', 0, size).slice(0, length);
  };
}

function lengthOption(options: Options, most: number): number | undefined {
  const [length, limit] = [options.count('length'), Math.min(most, LONGEST)];
  return length !== undefined && length > limit ? options.mustBe('length', `at most ${limit}`) : length;
}

function exactOption(options: Options, key: string, scale: number, least: bigint, most: bigint): bigint | undefined {
  const text = options.text(key);
  if (text === undefined) return undefined;
  const value = readDecimal(text, { precision: 38, scale });
  return value !== undefined && value >= least && value <= most
    ? BigInt(value)
    : options.mustBe(key, "a number that its column's type holds");
}

function rangeOf(type: SqlType): [bigint, bigint] {
  if (type.kind === 'DECIMAL') return [1n - 10n ** BigInt(type.precision), 10n ** BigInt(type.precision) - 1n];
  const half = 2n ** BigInt((isInteger(type) ? BITS[type.kind] : BITS.INT) - 1);
  return [-half, half - 1n];
}

function scaleOf(type: SqlType): number {
  return type.kind === 'DECIMAL' ? type.scale : 0;
}
