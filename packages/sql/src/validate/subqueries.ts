// Subqueries become joins: semi and anti joins where they filter, and left joins where they give a value.

import type { Expression as ExpressionNode, Subquery } from '../parse/expression-nodes.ts';
import type { Aggregate } from '../plan/aggregates.ts';
import { ColumnMaker } from '../plan/columns.ts';
import {
  allOf,
  callOf,
  columnOf,
  type Expression,
  type Field,
  literal,
  newField,
  nullable,
  substitute,
  TRUE,
} from '../plan/expression.ts';
import { propertiesOf } from '../plan/properties.ts';
import { filtered, type Project, projected, type Relation } from '../plan/relation.ts';
import type { SqlContext } from '../library.ts';
import { type Span, SqlError } from '../sql-error.ts';
import { BIGINT, BOOLEAN, withNullable } from '../types/sql-type.ts';
import { aggregateCall } from './aggregate-calls.ts';
import { resolveCall } from './calls.ts';
import { decorrelate, groupedByOuter, isCorrelated } from './decorrelate.ts';
import { resultsOrDefaults } from './dependent.ts';
import { bind, bindCondition } from './expression.ts';
import type { Scope, Surroundings } from './scope.ts';

interface Pending {
  readonly query: Relation;
  readonly context: SqlContext;
  readonly at: Span;
}

/** Gathers the subqueries that give a value. Each stands for a column, which `addTo` then joins to the rows. */
export class Subqueries {
  private readonly around: Surroundings;
  private readonly pending: Pending[] = [];

  constructor(around: Surroundings) {
    this.around = around;
  }

  readonly intercept = (node: ExpressionNode, scope: Scope): Expression | undefined => {
    if (node.kind !== 'subquery') return undefined;
    const { validation: context } = scope;
    const query = this.around.plan(node.query, { ...this.around, outer: scope });
    const valueOf = (query: Relation): Expression => {
      this.pending.push({ query, context, at: node.at });
      return columnOf(nullable(query.fields[0]));
    };
    const exists = (...conditions: Expression[]): Expression => {
      const rows = conditions.length === 0 ? withoutProjection(query) : filtered(query, conditions);
      return callOf(
        '>',
        [valueOf(aggregated('COUNT', [], rows, context)), literal(0, BIGINT)],
        withNullable(BOOLEAN, false),
      );
    };
    if (node.form === 'scalar' && query.fields.length !== 1) throw wrongWidth(query, 1, node.at);
    if (!('operand' in node)) return node.form === 'scalar' ? valueOf(query) : exists();

    // ALL is true unless some row fails, and SOME is false unless some row passes. Either is unknown if a row's test is.
    const { test, left, right } = comparison(node, query, scope);
    const decides = node.form !== 'all';
    const isNull = (value: Expression): Expression => callOf('IS NULL', [value]);
    const branches = [exists(decides ? test : callOf('NOT', [test])), literal(decides, BOOLEAN)];
    if (test.type.nullable) {
      const isUnknown =
        left.length > 1
          ? exists(isNull(test))
          : callOf('OR', [exists(isNull(right[0])), allOf([isNull(left[0]), exists()])]);
      branches.push(isUnknown, literal(null, BOOLEAN));
    }
    return callOf('CASE', [...branches, literal(!decides, BOOLEAN)], test.type);
  };

  addTo(input: Relation): Relation {
    return this.pending.splice(0).reduce(withValueOf, input);
  }

  /** For the ON of an outer join: each goes to the side that it refers to. */
  addToSides(sides: readonly [Relation, Relation]): [Relation, Relation] {
    const inputs: [Relation, Relation] = [...sides];
    for (const pending of this.pending.splice(0)) {
      const [usesLeft, usesRight] = inputs.map((input) => isCorrelated(pending.query, input));
      if (usesLeft && usesRight)
        throw new SqlError('A subquery in the ON of an outer join may refer to only one of its sides.', pending.at);
      inputs[usesRight ? 1 : 0] = withValueOf(inputs[usesRight ? 1 : 0], pending);
    }
    return inputs;
  }
}

function withValueOf(outer: Relation, { query, context, at }: Pending): Relation {
  if (isOneAggregate(query)) return joinAggregate(outer, query, at);
  if (!isCorrelated(query, outer) && propertiesOf(query).uniqueKeys.some((key) => key.length === 0))
    return leftJoined(outer, query, [], at);
  const single = aggregated('SINGLE_VALUE', query.fields.map(columnOf), query, context);
  // It keeps the id by which the value is known.
  return joinAggregate(outer, { ...single, fields: query.fields }, at);
}

/** The rows of `input` that meet a WHERE, a HAVING or an ON. */
export function restricted(
  input: Relation,
  node: ExpressionNode,
  scope: Scope,
  around: Surroundings,
  clause: string,
): Relation {
  const subqueries = new Subqueries(around);
  const inner = { ...scope, intercept: subqueries.intercept };
  const conditions: Expression[] = [];
  let relation = input;
  for (const part of conjunctNodes(node)) {
    const isNegated = part.kind === 'call' && part.name === 'NOT';
    const test = isNegated ? part.args[0] : part;
    const joined = test.kind === 'subquery' && filteredBySubquery(relation, test, isNegated, scope, around);
    if (joined) relation = joined;
    else conditions.push(bindCondition(part, inner, clause));
  }
  return filtered(subqueries.addTo(relation), conditions);
}

/** Whether it is an aggregate without GROUP BY, which has a row even where no row matches. */
export function isOneAggregate(query: Relation): query is Project {
  return query.kind === 'project' && query.inputs[0].kind === 'aggregate' && query.inputs[0].keys.length === 0;
}

/** Each outer row with the one row of such a query. */
export function joinAggregate(outer: Relation, query: Project, at: Span): Relation {
  const aggregate = query.inputs[0] as Aggregate;
  const { relation, conditions } = groupedByOuter(aggregate, outer, at);
  const results = resultsOrDefaults(aggregate);
  const values = query.expressions.map((expression) => withNullsOf(expression, results));
  const fields = query.fields.map((field, i) => (values[i].type.nullable ? nullable(field) : field));
  const definitions = new Map(fields.map(({ id }, i) => [id, values[i]]));
  return projected(leftJoined(outer, relation, conditions, at), [...outer.fields, ...fields], definitions);
}

/** Like `substitute`, where a definition may be NULL though its column could not. */
function withNullsOf(expression: Expression, definitions: ReadonlyMap<Field['id'], Expression>): Expression {
  if (expression.kind !== 'call') return substitute(expression, definitions);
  const args = expression.args.map((arg) => withNullsOf(arg, definitions));
  const isWidened = args.some(({ type }, i) => type.nullable && !expression.args[i].type.nullable);
  return { ...expression, args, type: withNullable(expression.type, expression.type.nullable || isWidened) };
}

function filteredBySubquery(
  input: Relation,
  node: Subquery,
  isNegated: boolean,
  scope: Scope,
  around: Surroundings,
): Relation | undefined {
  if (node.form === 'scalar' || ('operand' in node && node.operand.kind === 'subquery')) return undefined;
  const query = around.plan(node.query, { ...around, outer: scope });
  if (isOneAggregate(query) && isCorrelated(query, input)) return undefined;
  const isAnti = isNegated !== (node.form === 'all');
  let test: Expression = TRUE;
  if ('operand' in node) {
    ({ test } = comparison(node, query, scope));
    if (node.form === 'all') test = callOf('NOT', [test], test.type);
    // A row is kept only if it is sure that none matches.
    if (isAnti && test.type.nullable) test = callOf('NOT', [callOf('IS FALSE', [test])]);
  }
  const { relation, conditions } = decorrelate('operand' in node ? query : withoutProjection(query), input, node.at);
  const condition = allOf([...(test === TRUE ? [] : [test]), ...conditions]);
  return {
    kind: 'join',
    type: isAnti ? 'anti' : 'semi',
    inputs: [input, relation],
    fields: input.fields,
    condition,
    at: node.at,
  };
}

function comparison(
  node: Extract<Subquery, { operand: unknown }>,
  query: Relation,
  scope: Scope,
): Record<'left' | 'right', Expression[]> & { test: Expression } {
  const { operand, at } = node;
  const operator = 'comparison' in node ? node.comparison : '=';
  const isRow = operand.kind === 'call' && operand.name === 'ROW' && operator === '=' && query.fields.length > 1;
  const left = (isRow ? operand.args : [operand]).map((part) => bind(part, scope));
  if (left.length !== query.fields.length) throw wrongWidth(query, left.length, at);
  const right = query.fields.map(columnOf);
  const tests = left.map((value, i) => resolveCall(operator, [value, right[i]], scope.validation, at));
  const type = withNullable(
    BOOLEAN,
    [...left, ...right, ...tests].some(({ type }) => type.nullable),
  );
  return { left, right, test: { ...allOf(tests), type } };
}

function aggregated(name: string, args: readonly Expression[], input: Relation, context: SqlContext): Project {
  const maker = new ColumnMaker();
  const call = aggregateCall(name, args, maker, context);
  const aggregate: Relation = {
    kind: 'aggregate',
    inputs: [maker.addTo(input)],
    fields: [call.field],
    keys: [],
    calls: [call],
  };
  return {
    kind: 'project',
    inputs: [aggregate],
    fields: [newField(name, call.field.type)],
    expressions: [columnOf(call.field)],
  };
}

function leftJoined(left: Relation, right: Relation, conditions: readonly Expression[], at: Span): Relation {
  const fields = [...left.fields, ...right.fields.map(nullable)];
  return { kind: 'join', type: 'left', inputs: [left, right], fields, condition: allOf(conditions), at };
}

function withoutProjection(query: Relation): Relation {
  return query.kind === 'project' ? query.inputs[0] : query;
}

function conjunctNodes(node: ExpressionNode): readonly ExpressionNode[] {
  return node.kind === 'call' && node.name === 'AND' ? node.args.flatMap(conjunctNodes) : [node];
}

function wrongWidth({ fields }: Relation, wanted: number, at: Span): SqlError {
  return new SqlError(
    `This subquery must have ${wanted === 1 ? 'one column' : `${wanted} columns`}, and has ${fields.length}.`,
    at,
  );
}
