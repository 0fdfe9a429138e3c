// Between times, text and counts since 1970.

import { callOf, type Expression } from '../../../plan/expression.ts';
import { SqlError } from '../../../sql-error.ts';
import { digitsOf, isExact } from '../../../types/coercion.ts';
import { BIGINT, DATE, isText, isTimestamp, type SqlType, STRING, TIMESTAMP_3 } from '../../../types/sql-type.ts';
import { divide, floorDivide, multiply, powerOfTen } from '../../../values/exact.ts';
import { readDate } from '../../../values/from-text.ts';
import { dayOf, millisOf, nanosOf, zoneOf } from '../../../values/time.ts';
import { type Exact, ticksPerMillisecond, toExact } from '../../../values/value.ts';
import type { Implementation } from '../../contract.ts';
import {
  either,
  integer,
  literalOf,
  long,
  notNull,
  numeric,
  optional,
  type Scalars,
  takes,
  text,
  timestamp,
} from '../../overloads.ts';
import { cached, checking } from '../cached.ts';
import { formatterOf } from './format.ts';
import { parserOf } from './parse.ts';
import { instantReader, instantWriter, knownZone, requireZone, timestampReader, USUAL, UTC } from './readers.ts';
import { zoneFor } from './units.ts';

/** The years 0 to 9999. */
const [FIRST_MILLIS, LAST_MILLIS] = [-62_167_219_200_000, 253_402_300_799_999];

function instantType(_: SqlType[], [value, second]: readonly Expression[]): SqlType {
  const given = literalOf<string | number>(second) ?? 0;
  const digits = typeof given === 'string' ? Math.min(/S*$/.exec(given)![0].length, 9) : given;
  if (!isText(value.type) && (digits < 0 || digits > 9))
    throw new SqlError(`A precision is from 0 to 9, not ${digits}`);
  return { kind: 'TIMESTAMP_LTZ', precision: Math.max(digits, 3), nullable: true };
}

function fromEpoch(type: SqlType, precision: number): Implementation {
  const held = 3 + Math.log10(ticksPerMillisecond(precision));
  const toTicks = (count: Exact, digits: number): Exact =>
    digits <= held ? multiply(count, powerOfTen(held - digits)) : floorDivide(count, powerOfTen(digits - held));
  const one = isExact(type) ? powerOfTen(digitsOf(type).scale) : undefined;
  return (count: Exact, digits = 3) => {
    if (digits < 0 || digits > 9) throw new RangeError(`A precision is from 0 to 9, not ${digits}`);
    const nanos = one ? 0 : Math.trunc((count as number) * 10 ** (9 - digits));
    if (!Number.isFinite(nanos)) return null;
    const ticks = one ? toTicks(one === 1 ? count : divide(count, one), digits) : toTicks(toExact(BigInt(nanos)), 9);
    const millis = millisOf(ticks, precision);
    return millis >= FIRST_MILLIS && millis <= LAST_MILLIS ? ticks : null;
  };
}

const unixTimestamp = checking(takes([optional(text), optional(text)], notNull(BIGINT)), 1, (pattern) =>
  parserOf(pattern, 'lenient'),
);

export const TIME_CONVERSIONS: Scalars = {
  DATE_FORMAT: {
    usage: 'DATE_FORMAT(timestamp or text, pattern)',
    resolve: checking(either(takes([timestamp, text], STRING), takes([text, text], STRING)), 1, (pattern) =>
      formatterOf(pattern, 'strict'),
    ),
    implement({ args: [{ type }] }, { settings }) {
      if (!isTimestamp(type)) {
        const [read, write] = [instantReader(), instantWriter()];
        return (given: string, pattern: string) => write(read(given, USUAL, UTC), pattern, UTC);
      }
      const formatter = cached((pattern) => formatterOf(pattern, 'strict'));
      const { offsetAt } = zoneFor(type, settings.timeZone);
      return (value: Exact, pattern: string) => {
        const instant = millisOf(value, type.precision);
        const offset = offsetAt(instant);
        return formatter(pattern)(instant + offset, nanosOf(value, type.precision), offset);
      };
    },
  },
  TO_TIMESTAMP: {
    usage: 'TO_TIMESTAMP(text[, pattern])',
    resolve: checking(takes([text, optional(text)], TIMESTAMP_3), 1, (pattern) => parserOf(pattern, 'strict')),
    implement: () => timestampReader(3),
  },
  TO_TIMESTAMP_LTZ: {
    usage: 'TO_TIMESTAMP_LTZ(number[, precision]), TO_TIMESTAMP_LTZ(text[, pattern[, zone]])',
    resolve: either(
      takes([numeric, optional(integer)], instantType),
      checking(checking(takes([text, optional(text), optional(text)], instantType), 2, requireZone), 1, (pattern) =>
        parserOf(pattern, 'strict'),
      ),
    ),
    implement({ args, type }) {
      const precision = isTimestamp(type) ? type.precision : 3;
      if (!isText(args[0].type)) return fromEpoch(args[0].type, precision);
      const read = timestampReader(precision);
      return (given: string, pattern?: string, name = 'UTC') => {
        const zone = knownZone(name);
        return zone ? read(given, pattern, zone) : null;
      };
    },
  },
  TO_DATE: {
    usage: 'TO_DATE(text[, pattern])',
    resolve: checking(takes([text, optional(text)], DATE), 1, (pattern) => parserOf(pattern, 'lenient')),
    implement({ args }) {
      if (args.length === 1) return (given: string) => readDate(given) ?? null;
      const read = instantReader();
      return (given: string, pattern: string) => {
        const instant = read(given, pattern, UTC);
        return instant === undefined ? null : dayOf(instant);
      };
    },
  },
  UNIX_TIMESTAMP: {
    usage: 'UNIX_TIMESTAMP([text[, pattern]])',
    resolve: (args) =>
      args.length === 0 ? { ...callOf('UNIX_TIMESTAMP', [], notNull(BIGINT)), isVolatile: true } : unixTimestamp(args),
    implement(_, { settings }) {
      const [read, zone] = [instantReader(), zoneOf(settings.timeZone)];
      return (given?: string, pattern = USUAL) => {
        const instant = given === undefined ? Date.now() : read(given, pattern, zone);
        return instant === undefined ? -(2n ** 63n) : divide(instant, 1000);
      };
    },
  },
  FROM_UNIXTIME: {
    usage: 'FROM_UNIXTIME(seconds[, pattern])',
    resolve: checking(takes([long, optional(text)], STRING), 1, (pattern) => formatterOf(pattern, 'lenient')),
    implement(_, { settings }) {
      const [write, zone] = [instantWriter(), zoneOf(settings.timeZone)];
      return (seconds: Exact, pattern = USUAL) => write(Number(seconds) * 1000, pattern, zone);
    },
  },
  CONVERT_TZ: {
    usage: 'CONVERT_TZ(text, from zone, to zone)',
    resolve: checking(checking(takes([text, text, text], STRING), 1, requireZone), 2, requireZone),
    implement() {
      const [read, write] = [instantReader(), instantWriter()];
      return (given: string, fromName: string, toName: string) => {
        const [from, to] = [knownZone(fromName), knownZone(toName)];
        return from && to ? write(read(given, USUAL, from), USUAL, to) : null;
      };
    },
  },
};
