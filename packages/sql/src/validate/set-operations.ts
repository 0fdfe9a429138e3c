import type { SqlContext } from '../library.ts';
import type { SetOperation } from '../parse/query-nodes.ts';
import { ColumnMaker } from '../plan/columns.ts';
import { callOf, columnOf, type Expression, type Field, literal, newField, TRUE } from '../plan/expression.ts';
import { filtered, type Relation } from '../plan/relation.ts';
import { type Span, SqlError } from '../sql-error.ts';
import { commonType } from '../types/coercion.ts';
import { BOOLEAN, describeType, INT, type SqlType, withNullable } from '../types/sql-type.ts';
import { aggregateCall } from './aggregate-calls.ts';
import { converted, resolveCall } from './calls.ts';
import { distinct } from './select.ts';

export function planSetOperation(node: SetOperation, inputs: readonly Relation[], context: SqlContext): Relation {
  const { operator, all, at } = node;
  const rows = inputs.map((input, i) => ({ values: input.fields.map(columnOf), at: node.inputs[i].at }));
  const types = commonTypes(rows, operator);
  const fields = types.map((type, i) => newField(inputs[0].fields[i].name, type));
  const unionOf = (extra: readonly Field[], extraOf: (input: number) => Expression[]): Relation => {
    const own = [...fields, ...extra];
    const alike = inputs.map((input, i): Relation => {
      const expressions = [...rows[i].values.map((value, at) => converted(value, types[at], context)), ...extraOf(i)];
      return {
        kind: 'project',
        inputs: [input],
        fields: own.map(({ name, type }) => newField(name, type)),
        expressions,
      };
    });
    return { kind: 'union', inputs: alike, fields: own, at };
  };
  if (operator === 'UNION') return all ? unionOf([], () => []) : distinct(unionOf([], () => []));

  // Each distinct row, with the number of times that each input has it.
  const marks = inputs.map((_, i) => newField(`$in${i}`, withNullable(BOOLEAN, false)));
  const marked = unionOf(marks, (input) => marks.map((_, i) => literal(i === input, BOOLEAN)));
  const calls = marks.map((mark) => ({
    ...aggregateCall('COUNT', [], new ColumnMaker(), context),
    filter: columnOf(mark),
  }));
  const counts = calls.map(({ field }) => columnOf(field));
  const counted: Relation = {
    kind: 'aggregate',
    inputs: [marked],
    fields: [...fields, ...counts],
    keys: fields.map(columnOf),
    calls,
    at,
  };
  const call = (name: string, ...args: Expression[]): Expression => resolveCall(name, args, context, at);
  if (!all) {
    const conditions = counts.map((count, i) =>
      call(operator === 'EXCEPT' && i > 0 ? '=' : '>', count, literal(0, INT)),
    );
    return { kind: 'project', inputs: [filtered(counted, conditions)], fields, expressions: fields.map(columnOf) };
  }
  const times = counts.reduce<Expression>(
    (a, b, i) => (i === 0 ? b : operator === 'EXCEPT' ? call('-', a, b) : call('CASE', call('<', a, b), a, b)),
    counts[0],
  );
  const repeat = callOf('$REPEAT', [times], { kind: 'ROW', fields: [], nullable: false });
  return { kind: 'lateral', inputs: [counted], fields, call: repeat, results: [], condition: TRUE, isOuter: false, at };
}

/** The type of each column of rows that go together, as in UNION and VALUES. */
export function commonTypes(
  rows: readonly { readonly values: readonly Expression[]; readonly at: Span }[],
  what: string,
): SqlType[] {
  const types = rows[0].values.map(({ type }) => type);
  for (const { values, at } of rows.slice(1)) {
    if (values.length !== types.length)
      throw new SqlError(
        `The first part of this ${what} has ${types.length} columns, and this has ${values.length}.`,
        at,
      );
    values.forEach(({ type }, i) => {
      const common = commonType([types[i], type]);
      if (!common)
        throw new SqlError(
          `Column ${i + 1} of this ${what} is ${describeType(types[i], false)} before, and ${describeType(type, false)} here.`,
          at,
        );
      types[i] = withNullable(common, types[i].nullable || type.nullable);
    });
  }
  return types;
}
