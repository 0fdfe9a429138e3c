// The code for the expressions of DEFINE and MEASURES.

import { compileAggregates } from '../../functions/aggregates/compile.ts';
import type { SqlContext } from '../../library.ts';
import type { Field } from '../../plan/expression.ts';
import type { Lookup, MatchValue } from '../../plan/match.ts';
import { INSERT, type Row } from '../../values/row.ts';
import type { Value } from '../../values/value.ts';
import { Code, columnCode, columnsOf, rowCode } from '../code.ts';

/** The rows that each variable has taken so far. */
export interface Taken {
  first(variable: string): Row | undefined;
  last(variable: string): Row | undefined;
  /** Unlike the others, it costs more as there are more. */
  all(variable: string): Row[];
  readonly timestamp: number;
  readonly now: number;
}

interface Place {
  readonly inputFields: readonly Field[];
  /** In the pattern's order. */
  readonly variables: readonly string[];
  /** In DEFINE, the variable for which `row` is tried. The row counts as that variable's last. */
  readonly tried?: string;
}

type Find<Found> = (row: Row, taken: Taken) => Found;

export function compileValue({ expression, lookups }: MatchValue, place: Place, sql: SqlContext): Find<Value> {
  const code = new Code(sql);
  return code.compileFunction('matchValue', 'row, taken', () => {
    const columns = new Map(lookups.map((lookup) => [lookup.field.id, lookupCode(lookup, place, code)]));
    return `return ${code.expression(expression, columns)};`;
  });
}

/** Nothing is looked up until it is needed, since a condition that looks at no earlier row is tested only once. */
function lookupCode(lookup: Lookup, place: Place, code: Code): string {
  if (lookup.kind === 'aggregate') return `${code.bind(aggregateOf(lookup, place, code.context))}(row, taken)`;
  if (!('column' in lookup)) return lookup.kind === 'MATCH_ROWTIME' ? 'taken.timestamp' : 'taken.now';
  const { kind, offset, variable, column } = lookup;
  if (kind === 'LAST' && offset === 0 && includesTried(variable, place))
    return columnCode(column, columnsOf(place.inputFields, 'row'));
  const found = `${code.bind(rowOf(kind, offset, variable, place))}(row, taken)?`;
  return `(${columnCode(column, columnsOf(place.inputFields, found))} ?? null)`;
}

function includesTried(variable: string | undefined, { tried }: Place): boolean {
  return tried !== undefined && (variable ?? tried) === tried;
}

function rowsOf(variable: string | undefined, place: Place): Find<Row[]> {
  const names = variable === undefined ? place.variables : [variable];
  const withTried = includesTried(variable, place);
  return (row, taken) => {
    const rows = names.length === 1 ? taken.all(names[0]) : names.flatMap((name) => taken.all(name));
    return withTried ? [...rows, row] : rows;
  };
}

function rowOf(
  kind: 'FIRST' | 'LAST',
  offset: number,
  variable: string | undefined,
  place: Place,
): Find<Row | undefined> {
  const withTried = includesTried(variable, place);
  if (offset > (kind === 'LAST' && withTried ? 1 : 0)) {
    const all = rowsOf(variable, place);
    return (row, taken) => all(row, taken).at(kind === 'FIRST' ? offset : -1 - offset);
  }
  const names = variable === undefined ? place.variables : [variable];
  const searched = kind === 'FIRST' ? names : names.toReversed();
  return (row, taken) => {
    for (const name of searched) {
      const found = kind === 'FIRST' ? taken.first(name) : taken.last(name);
      if (found) return found;
    }
    return kind === 'FIRST' && withTried ? row : undefined;
  };
}

function aggregateOf(
  { call, inputs, variable }: Lookup & { kind: 'aggregate' },
  place: Place,
  sql: SqlContext,
): Find<Value> {
  const fields = inputs.map(({ field }) => field);
  const { create, add, results } = compileAggregates([call], fields, { retracts: false }, sql);
  const code = new Code(sql);
  const argumentsOf = code.compileFunction<(row: Row) => Row>('argumentsOf', 'row', () => {
    const values = inputs.map(({ value }) => code.expression(value, columnsOf(place.inputFields, 'row')));
    return `return ${rowCode(INSERT, values)};`;
  });
  const all = rowsOf(variable, place);
  return (tried, taken) => {
    const accumulator = create();
    for (const row of all(tried, taken)) add(accumulator, argumentsOf(row));
    return results[0](accumulator);
  };
}
