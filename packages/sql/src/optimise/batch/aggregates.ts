import { compileAggregates } from '../../functions/aggregates/compile.ts';
import { isApproximate } from '../../functions/aggregates/sums.ts';
import type { SqlContext } from '../../library.ts';
import type { Aggregate, AggregateCall } from '../../plan/aggregates.ts';
import { callOf, columnOf, columnsIn, type Expression, type Field } from '../../plan/expression.ts';
import { allOf, hasField, isSameExpression, literal, newField, nullable } from '../../plan/expression.ts';
import type { Relation } from '../../plan/relation.ts';
import { BOOLEAN, withNullable } from '../../types/sql-type.ts';

/** Of no rows they give 0. The others that keep no values give NULL. */
const FROM_ZERO = ['COUNT', 'SUM0', '$SUM0'];

export function batchAggregate(node: Aggregate, context: SqlContext): Aggregate {
  return withMethod(withValuesAsKeys(node, context) ?? node, context);
}

/** Accumulators that grow have no known size, so there is only one at a time. */
function withMethod(node: Aggregate, context: SqlContext): Aggregate {
  const { merge, grows } = compileAggregates(node.calls, node.inputs[0].fields, { retracts: false }, context);
  return { ...node, stateTtl: undefined, method: grows ? 'sort' : merge ? 'combine, then hash' : 'hash' };
}

/**
 * The distinct values of one group may not fit in memory, so a first aggregate finds them, with each as a key of its
 * own. It gets a copy of each row for each different argument, and one for the other calls, whose results it hands on.
 */
function withValuesAsKeys(node: Aggregate, context: SqlContext): Aggregate | undefined {
  const [input] = node.inputs;
  const distinct = node.calls.filter(isOfDistinctValues);
  const plain = node.calls.filter((call) => !distinct.includes(call));
  if (distinct.length === 0 || compileAggregates(plain, input.fields, { retracts: false }, context).grows)
    return undefined;

  const values: { readonly expression: Expression; readonly field: Field }[] = [];
  function fieldFor(call: AggregateCall): Field {
    const expression = valueOf(call);
    const known = values.find((value) => isSameExpression(value.expression, expression));
    if (known) return known.field;
    values.push({ expression, field: newField(`$distinct${values.length}`, withNullable(expression.type, true)) });
    return values.at(-1)!.field;
  }
  const partials = plain.map((call) => ({ ...call, field: newField(call.field.name, call.field.type) }));
  const calls = [
    ...distinct.map(({ field, name, ...call }) => {
      const args = [columnOf(fieldFor({ field, name, ...call }))];
      return { field, name: name === 'APPROX_COUNT_DISTINCT' ? 'COUNT' : name, args, distinct: false };
    }),
    ...plain.map(({ field, name }, i) => {
      const args = [columnOf(nullable(partials[i].field))];
      return { field, name: FROM_ZERO.includes(name) ? 'SUM0' : 'MIN', args, distinct: false };
    }),
  ];

  const used = [
    ...node.keys,
    ...plain.flatMap(({ args, filter }) => [...args, filter ?? []].flat().flatMap(columnsIn)),
  ];
  const passed = input.fields.filter((field) => hasField(used, field));
  const isPlain = newField('$plain', withNullable(BOOLEAN, false));
  const rows = [...values, ...(plain.length > 0 ? [undefined] : [])].map((own) => [
    ...passed.map(columnOf),
    ...values.map((value) => (value === own ? value.expression : literal(null, value.field.type))),
    literal(own === undefined, BOOLEAN),
  ]);
  const own = { inputs: node.inputs, fields: [...passed, ...values.map(({ field }) => field), isPlain] };
  const copies: Relation =
    rows.length > 1 ? { kind: 'expand', ...own, rows } : { kind: 'project', ...own, expressions: rows[0] };

  const keys = [...node.keys, ...values.map(({ field }) => columnOf(field))];
  const first: Aggregate = {
    ...{ kind: 'aggregate', inputs: [copies], keys, at: node.at },
    fields: [...keys, ...partials.map(({ field }) => field)],
    calls: partials.map((call) => ({ ...call, filter: allOf([columnOf(isPlain), call.filter ?? []].flat()) })),
  };
  return { ...node, inputs: [withMethod(first, context)], calls };
}

/** And gives the same in whatever order they come. */
function isOfDistinctValues({ name, distinct, args }: AggregateCall): boolean {
  if (name === 'APPROX_COUNT_DISTINCT' || (distinct && name === 'COUNT')) return args.length > 0;
  return distinct && ['SUM', 'SUM0', '$SUM0', 'AVG'].includes(name) && !isApproximate(args[0].type);
}

/** NULL for a row that the call passes over. */
function valueOf({ args, filter }: AggregateCall): Expression {
  const fields = args.map(({ type }, i) => ({ name: `f${i}`, type }));
  const value = args.length === 1 ? args[0] : callOf('ROW', args, { kind: 'ROW', fields, nullable: false });
  const notNull = args.length === 1 ? [] : args.map((arg) => callOf('NOT', [callOf('IS NULL', [arg])]));
  const conditions = [...notNull, filter ?? []].flat();
  const type = withNullable(value.type, true);
  return conditions.length === 0 ? value : callOf('CASE', [allOf(conditions), value, literal(null, type)], type);
}
