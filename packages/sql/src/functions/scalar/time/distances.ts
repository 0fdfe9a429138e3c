import { type Expression, literal } from '../../../plan/expression.ts';
import { isInterval } from '../../../types/coercion.ts';
import { BIGINT, INT, INTERVAL_MILLIS, INTERVAL_MONTHS, isTimestamp, type SqlType } from '../../../types/sql-type.ts';
import { add, divide, multiply, wrap, wrap64 } from '../../../values/exact.ts';
import { addMonthsToMillis, civilOf, DAY_MS, dayOf, nanosOf } from '../../../values/time.ts';
import type { Exact } from '../../../values/value.ts';
import type { ResolveContext, ScalarFunction } from '../../contract.ts';
import { literalOf, long, notNull, rewritten, type Scalars, symbol, takes } from '../../overloads.ts';
import { widened } from '../casts.ts';
import { MILLIS_IN, MONTHS_IN, pointInTime, unitError, wallTimeReader } from './units.ts';

function timestampAdd([unitArg, count, time]: readonly Expression[], { call }: ResolveContext): Expression {
  const unit = literalOf<string>(unitArg)!;
  const [months, millis = 0] = [MONTHS_IN[unit], MILLIS_IN[unit]];
  if (months === undefined && millis < 1) throw unitError(unit, time.type);
  const one = months ? literal(months, INTERVAL_MONTHS) : literal(millis, INTERVAL_MILLIS);
  return call('+', widened(time, months ? time.type : fineEnough(time.type, millis)), call('*', one, count));
}

function fineEnough(type: SqlType, millis: number): SqlType {
  const precision = millis >= 1000 ? 0 : 3;
  if (type.kind === 'DATE') return millis >= DAY_MS ? type : { kind: 'TIMESTAMP', precision: 6, nullable: true };
  return isTimestamp(type) && type.precision < precision ? { ...type, precision } : type;
}

/** Only whole months count. */
function monthsBetween(from: number, to: number): number {
  if (to < from) return 0 - monthsBetween(to, from);
  const [start, end] = [civilOf(dayOf(from)), civilOf(dayOf(to))];
  const months = 12 * (end.year - start.year) + end.month - start.month;
  return addMonthsToMillis(from, months) > to ? months - 1 : months;
}

function overlaps(args: readonly Expression[], { call }: ResolveContext): Expression {
  const [first, second] = [args.slice(0, 2), args.slice(2)].map(([start, given]) => {
    const end = isInterval(given.type) ? call('+', start, given) : given;
    const isInOrder = call('<=', start, end);
    return { start: call('CASE', isInOrder, start, end), end: call('CASE', isInOrder, end, start) };
  });
  return call('AND', call('>=', first.end, second.start), call('>=', second.end, first.start));
}

function distance(usage: string, typeOf: (unit: string) => SqlType): ScalarFunction {
  return {
    usage,
    resolve: takes([symbol, pointInTime, pointInTime], ([, from, to], args) => {
      const unit = literalOf<string>(args[0])!;
      if (!MONTHS_IN[unit] && !MILLIS_IN[unit]) throw unitError(unit, from);
      return (from.kind === 'TIME') === (to.kind === 'TIME') ? notNull(typeOf(unit)) : undefined;
    }),
    implement({ args, type }, { settings }) {
      const unit = literalOf<string>(args[0])!;
      // Two instants are as far apart in any zone.
      const zone = args[1].type.kind === args[2].type.kind ? 'UTC' : settings.timeZone;
      const [startOf, endOf] = [wallTimeReader(args[1].type, zone), wallTimeReader(args[2].type, zone)];
      const [months, millis = 1] = [MONTHS_IN[unit], MILLIS_IN[unit]];
      const [, startPrecision, endPrecision] = args.map((arg) => (isTimestamp(arg.type) ? arg.type.precision : 3));
      return (_: string, from: Exact, to: Exact) => {
        if (months) return divide(monthsBetween(startOf(from), endOf(to)), months);
        const apart = endOf(to) - startOf(from);
        if (isInterval(type)) return apart;
        if (millis >= 1) return wrap(divide(apart, millis), 32);
        const nanos = add(multiply(apart, 1e6), nanosOf(to, endPrecision) - nanosOf(from, startPrecision));
        return type.kind === 'BIGINT' ? wrap64(nanos) : wrap(divide(nanos, 1000), 32);
      };
    },
  };
}

export const DISTANCES: Scalars = {
  TIMESTAMPADD: rewritten('TIMESTAMPADD(unit, count, time)', (args, context) =>
    takes([symbol, long, pointInTime], INT)(args) ? timestampAdd(args, context) : undefined,
  ),
  TIMESTAMPDIFF: distance('TIMESTAMPDIFF(unit, from, to)', (unit) => (unit === 'NANOSECOND' ? BIGINT : INT)),
  'TIME DIFFERENCE': distance('(time - time) unit', (unit) => (MONTHS_IN[unit] ? INTERVAL_MONTHS : INTERVAL_MILLIS)),
  OVERLAPS: rewritten('(start, end) OVERLAPS (start, end)', (args, context) =>
    args.length === 4 && pointInTime.take(args[0].type) ? overlaps(args, context) : undefined,
  ),
};
