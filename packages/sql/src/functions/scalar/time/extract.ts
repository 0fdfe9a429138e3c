import { literal } from '../../../plan/expression.ts';
import { isInterval } from '../../../types/coercion.ts';
import { BIGINT, isTimestamp, type SqlType, SYMBOL, TIMESTAMP_3 } from '../../../types/sql-type.ts';
import { civilOf, DAY_MS, dayOf, floorTo, nanosOf, weekdayOf } from '../../../values/time.ts';
import type { Exact } from '../../../values/value.ts';
import type { ScalarFunction } from '../../contract.ts';
import { literalOf, notNull, rewritten, type Scalars, such, symbol, takes } from '../../overloads.ts';
import { isPointInTime } from '../time-arithmetic.ts';
import { dayOfWeek, dayOfYear, MILLIS_IN, MONTHS_IN, unitError, wallTimeReader, weekOf } from './units.ts';

type Extract = (value: never) => number;

const OF_DATE: Readonly<Record<string, ((date: number) => number) | undefined>> = {
  MILLENNIUM: (date) => Math.ceil(civilOf(date).year / 1000),
  CENTURY: (date) => Math.ceil(civilOf(date).year / 100),
  DECADE: (date) => Math.floor(civilOf(date).year / 10),
  YEAR: (date) => civilOf(date).year,
  ISOYEAR: (date) => civilOf(date + 4 - weekdayOf(date)).year,
  QUARTER: (date) => Math.ceil(civilOf(date).month / 3),
  MONTH: (date) => civilOf(date).month,
  WEEK: (date) => weekOf(date + 4 - weekdayOf(date)),
  DAY: (date) => civilOf(date).day,
  DOY: dayOfYear,
  DOW: dayOfWeek,
  ISODOW: weekdayOf,
};

/** The milliseconds after which a part of the clock starts again. */
const CYCLES: Readonly<Record<string, number | undefined>> = {
  HOUR: DAY_MS,
  MINUTE: 3_600_000,
  SECOND: 60_000,
  MILLISECOND: 1000,
};

function ofInterval(unit: string, type: SqlType): Extract | undefined {
  const isMonths = type.kind === 'INTERVAL_MONTHS';
  if (isMonths && unit === 'QUARTER') return (months: number) => Math.trunc(((months % 12) - 1) / 3) + 1;
  const length = isMonths ? MONTHS_IN[unit] : unit in CYCLES || unit === 'DAY' ? MILLIS_IN[unit] : undefined;
  const cycle = unit === 'MONTH' ? 12 : (CYCLES[unit] ?? Infinity);
  return length === undefined ? undefined : (value: number) => Math.trunc((value % cycle) / length) + 0;
}

function extractor(unit: string, type: SqlType, timeZone: string): Extract | undefined {
  if (isInterval(type)) return ofInterval(unit, type);
  const wallTimeOf = wallTimeReader(type, timeZone);
  const [ofDate, cycle, length] = [OF_DATE[unit], CYCLES[unit], MILLIS_IN[unit]!];
  if (type.kind === 'TIME' && (ofDate || unit === 'EPOCH')) return undefined;
  if (ofDate) return (value: Exact) => ofDate(dayOf(wallTimeOf(value)));
  if (unit === 'EPOCH') return (value: Exact) => Math.floor(wallTimeOf(value) / 1000);
  const within = (wall: number, step: number): number => wall - floorTo(wall, step);
  if (cycle) return (value: Exact) => (within(wallTimeOf(value), cycle) / length) | 0;
  const [precision, nanos] = [isTimestamp(type) ? type.precision : 3, unit === 'MICROSECOND' ? 1000 : 1];
  return (value: Exact) => Math.floor((within(wallTimeOf(value), 1000) * 1e6 + nanosOf(value, precision)) / nanos);
}

function partOf(name: string, unit = name): ScalarFunction {
  return rewritten(`${name}(time)`, (args, { call }) =>
    args.length === 1 && temporal.take(args[0].type) ? call('EXTRACT', literal(unit, SYMBOL), args[0]) : undefined,
  );
}

const temporal = such((type) => isPointInTime(type) || isInterval(type), TIMESTAMP_3);

export const EXTRACTS: Scalars = {
  EXTRACT: {
    usage: 'EXTRACT(unit FROM time)',
    resolve: takes([symbol, temporal], ([, type], args) => {
      const unit = literalOf<string>(args[0])!;
      if (!extractor(unit, type, 'UTC')) throw unitError(unit, type);
      return notNull(BIGINT);
    }),
    code([, value], { args }, code) {
      const extract = extractor(literalOf<string>(args[0])!, args[1].type, code.context.settings.timeZone);
      return `${code.bind(extract)}(${value})`;
    },
  },
  YEAR: partOf('YEAR'),
  QUARTER: partOf('QUARTER'),
  MONTH: partOf('MONTH'),
  WEEK: partOf('WEEK'),
  DAYOFYEAR: partOf('DAYOFYEAR', 'DOY'),
  DAYOFMONTH: partOf('DAYOFMONTH', 'DAY'),
  DAYOFWEEK: partOf('DAYOFWEEK', 'DOW'),
  HOUR: partOf('HOUR'),
  MINUTE: partOf('MINUTE'),
  SECOND: partOf('SECOND'),
};
