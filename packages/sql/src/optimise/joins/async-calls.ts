// A function that awaits cannot be called in the middle of an expression. Its calls are made by a node of their own,
// before the projection or filter that wants their results.

import type { SqlContext } from '../../library.ts';
import { allOf, type Call, columnOf, conjunctsOf, type Expression, isSameExpression } from '../../plan/expression.ts';
import { newField, partsOf, replaceParts } from '../../plan/expression.ts';
import type { Computed } from '../../plan/joins.ts';
import { type Filter, filtered, type Project, type Relation } from '../../plan/relation.ts';
import { SqlError } from '../../sql-error.ts';

function isAsync(expression: Expression, { library }: SqlContext): expression is Call {
  return expression.kind === 'call' && library.scalars.get(expression.name)?.implementAsync !== undefined;
}

export function awaits(expression: Expression, context: SqlContext): boolean {
  return partsOf(expression).some((part) => isAsync(part, context));
}

export function liftAsyncCalls(node: Project | Filter, context: SqlContext): Relation {
  const all = node.kind === 'project' ? node.expressions : conjunctsOf(node.condition);
  if (!all.some((expression) => awaits(expression, context))) return node;
  if (node.kind === 'project') {
    const [input, expressions] = lifted(node.inputs[0], all, context);
    return { ...node, inputs: [input], expressions };
  }
  // No call is made for a row that the other conditions drop.
  const quick = all.filter((condition) => !awaits(condition, context));
  const slow = all.filter((condition) => !quick.includes(condition));
  const [input, conditions] = lifted(filtered(node.inputs[0], quick), slow, context);
  return { ...node, inputs: [input], condition: allOf(conditions) };
}

/** Calls that need no other's result are made together. */
function lifted(input: Relation, all: readonly Expression[], context: SqlContext): [Relation, readonly Expression[]] {
  const calls: Computed<Call>[] = [];
  const expressions = all.map((expression) =>
    replaceParts(expression, (part) => {
      if (!isAsync(part, context) || part.args.some((arg) => awaits(arg, context))) return undefined;
      let call = part.isVolatile ? undefined : calls.find((known) => isSameExpression(known.expression, part));
      if (!call) calls.push((call = { field: newField(part.name, part.type), expression: part }));
      return columnOf(call.field);
    }),
  );
  if (calls.length === 0) return [input, all];
  const fields = [...input.fields, ...calls.map(({ field }) => field)];
  return lifted({ kind: 'asyncCalls', inputs: [input], fields, calls }, expressions, context);
}

export function refuseAsyncCalls(node: Relation, context: SqlContext): void {
  if (node.kind === 'asyncCalls') return;
  const search = (value: unknown): void => {
    if (typeof value !== 'object' || value === null) return;
    if (isAsync(value as Expression, context)) {
      throw new SqlError(
        `The async function ${(value as Call).name} can be called only in SELECT, in WHERE, in HAVING and in the condition ` +
          'of an inner join. Call it in a subquery, and use its result here',
        node.at,
      );
    }
    Object.values(value).forEach(search);
  };
  // A scan's filter is only a hint.
  if (node.kind !== 'scan') search({ ...node, inputs: undefined });
}
