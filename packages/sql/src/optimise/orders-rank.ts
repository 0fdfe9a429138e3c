// Top-N and deduplication are written as a filter on a row's number.

import type { AggregateCall } from '../plan/aggregates.ts';
import { asCall, type Column, conjunctsOf, type Expression, literal } from '../plan/expression.ts';
import { isNumbering, type Numbering, type Over, type Rank, timeKindOf } from '../plan/orders.ts';
import { type Properties, propertiesOf } from '../plan/properties.ts';
import { type Filter, filtered, projected, type Relation } from '../plan/relation.ts';
import { digitsOf, isExact } from '../types/coercion.ts';
import { BOOLEAN, isKind, isTimestamp } from '../types/sql-type.ts';
import { decimalToNumber } from '../values/exact.ts';
import type { Exact } from '../values/value.ts';

type Range = readonly [first: number, last: number];

const MIRRORED: Readonly<Record<string, string>> = { '<': '>', '<=': '>=', '=': '=', '>=': '<=', '>': '<' };

export function noRows(node: Relation): Relation {
  return filtered(node, [literal(false, BOOLEAN)]);
}

/** Undefined unless the filter puts an upper bound on one of the numbers. */
export function asRank(filter: Filter, over: Over): Relation | undefined {
  if (!over.calls.every(({ name }) => isNumbering(name))) return undefined;
  const conditions = conjunctsOf(filter.condition);
  for (const call of over.calls) {
    const ranges = conditions.map((condition) => rangeOf(condition, call));
    const first = Math.max(1, ...ranges.map((range) => range?.[0] ?? 1));
    const last = Math.min(...ranges.map((range) => range?.[1] ?? Infinity));
    if (last > Number.MAX_SAFE_INTEGER) continue;
    // A list of numbers only narrows the range.
    const others = conditions.filter((condition, i) => !ranges[i] || asCall(condition, 'IN'));
    const ranked = last < first ? noRows(topOf(over, call, [1, 1])) : topOf(over, call, [first, last]);
    return projected(filtered(ranked, others), filter.fields);
  }
  return undefined;
}

function topOf(over: Over, call: AggregateCall, [first, last]: Range): Relation {
  const { inputs, partitionBy, orderBy, at } = over;
  const input = propertiesOf(inputs[0]);
  const by = call.name as Numbering;
  // All the numberings start with 1.
  const known = over.calls.filter(({ name }) => first === last && (name === by || (by === 'ROW_NUMBER' && last === 1)));
  const calls = over.calls.filter((other) => !known.includes(other));
  const fields = over.fields.filter(({ id }) => !known.some(({ field }) => field.id === id));
  const numbers = new Map(known.map(({ field }) => [field.id, literal(first, field.type)]));

  const sole = orderBy.length === 1 && !input.isUpdating ? orderBy[0] : undefined;
  const time = sole && timeKindOf(sole.column, input);
  const waitsFor = windowEndOf(partitionBy, input);
  if (time && !waitsFor && by === 'ROW_NUMBER' && last === 1) {
    const keep = sole.descending ? 'last' : 'first';
    const column = time === 'eventTime' ? sole.column : undefined;
    return projected(
      { kind: 'deduplicate', inputs, fields, partitionBy, keep, time: column, at },
      over.fields,
      numbers,
    );
  }
  const prefersLater = Boolean(sole?.descending && (time || (waitsFor && last === 1 && isTimestamp(sole.column.type))));
  const top = { by, first, last, prefersLater, waitsFor };
  const rank: Rank = { kind: 'rank', inputs, fields, partitionBy, orderBy, calls, ...top, at };
  return projected(rank, over.fields, numbers);
}

/** If each partition lies within one window that watermarks close. */
function windowEndOf(partitionBy: readonly Column[], { roles, isUpdating }: Properties): Column | undefined {
  const [start, end] = ['windowStart', 'windowEnd'].map((kind) =>
    partitionBy.find(({ id }) => roles.get(id)?.kind === kind),
  );
  return start && end && !isUpdating && !roles.get(end.id)!.window!.isProcessingTime ? end : undefined;
}

function rangeOf(condition: Expression, call: AggregateCall): Range | undefined {
  const test = asCall(condition, 'IN', ...Object.keys(MIRRORED));
  if (!test) return undefined;
  const isMirrored = test.name !== 'IN' && isResultOf(call, test.args[1]);
  const [subject, ...others] = isMirrored ? test.args.toReversed() : test.args;
  const numbers = others.map(numberIn);
  if (!isResultOf(call, subject) || numbers.some(Number.isNaN)) return undefined;
  const [least, most] = [numbers.reduce((a, b) => Math.min(a, b)), numbers.reduce((a, b) => Math.max(a, b))];
  switch (isMirrored ? MIRRORED[test.name] : test.name) {
    case '<':
      return [1, Math.ceil(most) - 1];
    case '<=':
      return [1, Math.floor(most)];
    case '>':
      return [Math.floor(least) + 1, Infinity];
    case '>=':
      return [Math.ceil(least), Infinity];
    default:
      return [Math.ceil(least), Math.floor(most)];
  }
}

/** Also through casts that change no number that a row can have. */
function isResultOf(call: AggregateCall, expression: Expression): boolean {
  if (expression.kind === 'column') return expression.id === call.field.id;
  const { type } = expression;
  const cast = asCall(expression, 'CAST');
  const isWide =
    isKind(type, 'INT', 'BIGINT', 'DOUBLE') || (type.kind === 'DECIMAL' && type.precision - type.scale >= 10);
  return cast !== undefined && isWide && isResultOf(call, cast.args[0]);
}

/** NaN unless it is a constant number. */
function numberIn(expression: Expression): number {
  if (expression.kind !== 'literal' || expression.value === null) return NaN;
  const { type, value } = expression;
  if (isExact(type)) return decimalToNumber(value as Exact, digitsOf(type).scale);
  return type.kind === 'DOUBLE' ? (value as number) : NaN;
}
