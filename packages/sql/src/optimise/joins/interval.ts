import { allOf, asCall, callOf, type Column, conjunctsOf, type Expression, hasField } from '../../plan/expression.ts';
import { type Both, both, givesLeftOnly, type IntervalJoin, type Join } from '../../plan/joins.ts';
import { propertiesOf } from '../../plan/properties.ts';
import { isTimestamp } from '../../types/sql-type.ts';
import { equalitiesOf, keyed } from './keys.ts';

/** A column and so many milliseconds. */
interface Moved {
  readonly column: Column;
  readonly by: number;
}

/** What a condition says of the right time minus the left one. Both ends are included. */
interface Bound {
  readonly condition: Expression;
  readonly times: Both<Column>;
  readonly lower: number;
  readonly upper: number;
}

/** For each comparison of a with b: the least and the most that a - b can be. */
const RANGES: Readonly<Record<string, Both<number>>> = {
  '=': [0, 0],
  '<': [-Infinity, -1],
  '<=': [-Infinity, 0],
  '>': [1, Infinity],
  '>=': [0, Infinity],
};

/** If the condition bounds, both ways, how far apart two time attributes are. */
export function asIntervalJoin(join: Join): IntervalJoin | undefined {
  const inputs = join.inputs.map(propertiesOf);
  if (givesLeftOnly(join.type) || inputs.some((input) => input.isUpdating)) return undefined;
  const all = conjunctsOf(join.condition).flatMap((condition) => boundOf(condition, join) ?? []);
  for (const { times } of all) {
    const [kind, otherKind] = both((side) => inputs[side].roles.get(times[side].id)?.kind);
    if (kind !== otherKind || (kind !== 'eventTime' && kind !== 'processingTime')) continue;
    const bounds = all.filter((bound) => bound.times.every(({ id }, side) => id === times[side].id));
    const lower = Math.max(...bounds.map((bound) => bound.lower));
    const upper = Math.min(...bounds.map((bound) => bound.upper));
    if (!Number.isFinite(upper - lower) || lower > upper) continue;

    const enforced = bounds.map(({ condition }) => condition);
    const equalities = equalitiesOf(join).filter(({ condition }) => !enforced.includes(condition));
    const parts = { ...keyed(join, equalities, enforced), kind: 'intervalJoin', lower, upper } as const;
    if (kind === 'processingTime') return parts;
    // An outer join before this one may have left a time NULL.
    const sideConditions = both((side) =>
      allOf([...conjunctsOf(parts.sideConditions[side]), callOf('NOT', [callOf('IS NULL', [times[side]])])]),
    );
    return { ...parts, times, sideConditions };
  }
  return undefined;
}

function boundOf(condition: Expression, { inputs }: Join): Bound | undefined {
  const comparison = asCall(condition, ...Object.keys(RANGES));
  const operands = comparison?.args.map(movedColumn) ?? [];
  const [left, right] = both((side) => operands.find((moved) => moved && hasField(inputs[side].fields, moved.column)));
  if (!comparison || !left || !right) return undefined;
  const [least, most] = RANGES[comparison.name];
  const [lower, upper] = operands[0] === right ? [least, most] : [-most, -least];
  const shift = left.by - right.by;
  return { condition, times: [left.column, right.column], lower: lower + shift, upper: upper + shift };
}

function movedColumn(expression: Expression): Moved | undefined {
  if (!isTimestamp(expression.type) || expression.kind === 'literal') return undefined;
  if (expression.kind === 'column') return { column: expression, by: 0 };
  const [time, interval] = expression.args;
  if (expression.name === 'CAST') {
    const isWidened = time.type.kind === expression.type.kind && isTimestamp(time.type);
    return isWidened && expression.type.precision >= time.type.precision ? movedColumn(time) : undefined;
  }
  if (!asCall(expression, '+', '-') || interval.kind !== 'literal' || interval.type.kind !== 'INTERVAL_MILLIS')
    return undefined;
  const moved = movedColumn(time);
  if (!moved || typeof interval.value !== 'number') return undefined;
  return { column: moved.column, by: moved.by + (expression.name === '+' ? interval.value : -interval.value) };
}
