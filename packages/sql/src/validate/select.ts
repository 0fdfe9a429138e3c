// One SELECT, clause by clause: FROM, WHERE, GROUP BY, HAVING, OVER, QUALIFY, the list, DISTINCT, ORDER BY.

import type { Expression as ExpressionNode, OrderItem } from '../parse/expression-nodes.ts';
import type { Select, SelectItem } from '../parse/query-nodes.ts';
import { columnOf, type Expression, type Field, isSameExpression, newField } from '../plan/expression.ts';
import type { SortKey } from '../plan/orders.ts';
import { filtered, type Relation } from '../plan/relation.ts';
import { SqlError } from '../sql-error.ts';
import { isAggregateCall } from './aggregate-calls.ts';
import { bind, bindCondition, containsNode } from './expression.ts';
import { ONE_ROW, sourceOf } from './from.ts';
import { groupingSetsOf } from './grouping-sets.ts';
import { Grouping } from './grouping.ts';
import { stateTtlOf } from './hints.ts';
import { expandStar, findColumn } from './names.ts';
import { OverCalls, sortKey } from './over.ts';
import type { Scope, Surroundings } from './scope.ts';
import { restricted, Subqueries } from './subqueries.ts';

interface Output {
  readonly field: Field;
  readonly value: Expression;
}

export interface Sortable {
  /** It has columns after `fields` if the order needs them. */
  readonly relation: Relation;
  readonly fields: readonly Field[];
  readonly orderBy: readonly SortKey[];
}

export function planSelect(select: Select, order: readonly OrderItem[], around: Surroundings): Sortable {
  const source = select.from ? sourceOf(select.from, around, select.hints) : ONE_ROW;
  const plain: Scope = { validation: around.validation, columns: source.columns, outer: around.outer };
  let relation = select.where ? restricted(source.relation, select.where, plain, around, 'WHERE') : source.relation;

  const [early, late] = [new Subqueries(around), new Subqueries(around)];
  const ungrouped = { ...plain, intercept: early.intercept };
  const grouping = isGrouped(select, order, plain)
    ? new Grouping(groupingSetsOf(select.groupBy ?? []), ungrouped, withAliases(ungrouped, select.items))
    : undefined;
  const grouped: Scope = {
    ...plain,
    intercept: (node, scope) => requireWindow(node, scope) ?? grouping?.meaningOf(node) ?? late.intercept(node, scope),
  };
  const overCalls = new OverCalls(select.windows);
  const scope: Scope = {
    ...plain,
    intercept: (node, scope) =>
      isAggregateCall(node, plain.validation) && node.over
        ? overCalls.add(node, grouped)
        : grouped.intercept!(node, scope),
  };

  const outputs = outputsOf(select.items, scope, grouping);
  const fields = outputs.map(({ field }) => field);
  const having = select.having && bindCondition(select.having, withAliases(grouped, select.items), 'HAVING');
  const qualify = select.qualify && bindCondition(select.qualify, withAliases(scope, select.items), 'QUALIFY');
  const orderBy = order.map((item) => {
    const field =
      listedField(item.expression, fields) ??
      outputFor(bind(item.expression, withAliases(scope, select.items, 'first')), outputs);
    if (select.distinct && !fields.includes(field))
      throw new SqlError('With DISTINCT, ORDER BY takes only what is selected.', item.at);
    return sortKey(item, columnOf(field));
  });

  if (grouping) relation = grouping.addTo(early.addTo(relation), stateTtlOf(select.hints, source), select.at);
  relation = filtered(late.addTo(relation), having ? [having] : []);
  relation = filtered(overCalls.addTo(relation), qualify ? [qualify] : []);
  relation = {
    kind: 'project',
    inputs: [relation],
    fields: outputs.map(({ field }) => field),
    expressions: outputs.map(({ value }) => value),
    at: select.at,
  };
  return { relation: select.distinct ? distinct(relation) : relation, fields, orderBy };
}

export function distinct(input: Relation): Relation {
  const { fields, at } = input;
  return { kind: 'aggregate', inputs: [input], fields, keys: fields.map(columnOf), calls: [], at };
}

/** The selected column that an item of ORDER BY names or numbers. */
export function listedField(node: ExpressionNode, fields: readonly Field[]): Field | undefined {
  if (node.kind === 'identifier')
    return node.parts.length === 1 ? fields.find(({ name }) => name === node.parts[0]) : undefined;
  if (node.kind !== 'literal' || node.type !== 'number') return undefined;
  const field = fields[Number(node.value) - 1];
  if (!field)
    throw new SqlError(`ORDER BY ${node.value} names no column: there are ${fields.length}, counted from 1.`, node.at);
  return field;
}

function isGrouped(
  { groupBy, having, qualify, items }: Select,
  order: readonly OrderItem[],
  { validation }: Scope,
): boolean {
  const expressions = [...items, ...order].map(({ expression }) => expression).concat(qualify ?? []);
  const aggregates = (node: ExpressionNode): boolean => isAggregateCall(node, validation) && !node.over;
  return Boolean(groupBy ?? having) || expressions.some((expression) => containsNode(expression, aggregates));
}

function requireWindow(node: ExpressionNode, { validation }: Scope): undefined {
  if (node.kind === 'call' && !node.over && validation.library.aggregates.get(node.name)?.needsWindow)
    throw new SqlError(`${node.name} needs a window: ${node.name}(…) OVER (PARTITION BY … ORDER BY …).`, node.at);
}

/** A name may be that of an item of the list, which is tried before the columns or after them. */
function withAliases(scope: Scope, items: readonly SelectItem[], tried: 'first' | 'last' = 'last'): Scope {
  return {
    ...scope,
    intercept(node, self) {
      const itemOf = (part: ExpressionNode): SelectItem | undefined =>
        part.kind === 'identifier' && part.parts.length === 1 && (tried === 'first' || !findColumn(part, scope.columns))
          ? items.find(({ alias }) => alias?.text === part.parts[0])
          : undefined;
      const item = itemOf(node);
      if (item) return bind(item.expression, scope);
      const isPlain =
        node.kind === 'subquery' ||
        isAggregateCall(node, scope.validation) ||
        !containsNode(node, (part) => !!itemOf(part));
      return isPlain ? scope.intercept?.(node, self) : undefined;
    },
  };
}

function outputsOf(items: readonly SelectItem[], scope: Scope, grouping: Grouping | undefined): Output[] {
  const values = items.flatMap(({ expression, alias }): { name?: string; value: Expression }[] => {
    if (expression.kind === 'star')
      return expandStar(expression, scope).map(({ name, value }) => ({
        name,
        value: grouping?.require(value, expression.at) ?? value,
      }));
    const ownName =
      expression.kind === 'identifier'
        ? expression.parts.at(-1)
        : expression.kind === 'field'
          ? expression.field.text
          : undefined;
    return [{ name: alias?.text ?? ownName, value: bind(expression, scope) }];
  });
  // As in Flink, a second `id` becomes `id0`.
  const taken = new Set<string>();
  return values.map(({ value, name: given }, position) => {
    const base = given ?? `EXPR$${position}`;
    let name = base;
    for (let suffix = 0; taken.has(name); suffix++) name = `${base}${suffix}`;
    taken.add(name);
    return { field: newField(name, value.type), value };
  });
}

function outputFor(value: Expression, outputs: Output[]): Field {
  const known = outputs.find((output) => isSameExpression(output.value, value));
  return (known ?? outputs[outputs.push({ field: newField(`$order${outputs.length}`, value.type), value }) - 1]).field;
}
