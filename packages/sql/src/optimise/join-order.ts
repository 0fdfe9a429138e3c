// Keeps joins from comparing every pair of rows merely because of how the query is written.

import { allOf, asCall, callOf, columnsIn, conjunctsOf, type Expression, hasField } from '../plan/expression.ts';
import { isSameExpression, isVolatile, TRUE, usesOnly } from '../plan/expression.ts';
import type { Join } from '../plan/joins.ts';
import type { Relation } from '../plan/relation.ts';

/** `(k AND a) OR (k AND b)` gives `k` and `a OR b`, so that `k` can be a key. */
export function withCommonPartsOut(condition: Expression): Expression[] {
  const branches = isVolatile(condition) ? undefined : asCall(condition, 'OR')?.args.map(conjunctsOf);
  const isIn = (parts: readonly Expression[], part: Expression): boolean =>
    parts.some((other) => isSameExpression(other, part));
  const common = branches?.[0].filter((part) => branches.every((branch) => isIn(branch, part))) ?? [];
  if (common.length === 0) return [condition];
  const rests = branches!.map((branch) => branch.filter((part) => !isIn(common, part)));
  return rests.some((rest) => rest.length === 0) ? common : [...common, callOf('OR', rests.map(allOf))];
}

/** Of the tables in `FROM a, b, c`, each comes after one that `conditions` tie it to. Otherwise their order stays. */
export function inConnectedOrder(join: Join, conditions: readonly Expression[]): Join {
  const written = factorsOf(join);
  if (written.length < 3) return join;
  const [first, ...waiting] = written;
  const ordered = [first];
  while (waiting.length > 0) {
    const joined = ordered.flatMap(({ fields }) => fields);
    const isTied = ({ fields }: Relation): boolean =>
      conditions.some(
        (condition) =>
          [joined, fields].every((side) => columnsIn(condition).some((column) => hasField(side, column))) &&
          usesOnly(condition, [...joined, ...fields]),
      );
    ordered.push(...waiting.splice(Math.max(0, waiting.findIndex(isTied)), 1));
  }
  if (ordered.every((factor, i) => factor === written[i])) return join;
  const chain = ordered.reduce((left, right) => ({
    ...{ kind: 'join', type: 'inner', inputs: [left, right], condition: TRUE, at: join.at },
    fields: [...left.fields, ...right.fields],
  }));
  return { ...(chain as Join), fields: join.fields };
}

function factorsOf(node: Relation): Relation[] {
  const isProduct =
    node.kind === 'join' && node.type === 'inner' && node.condition === TRUE && !node.asOf && !node.stateTtls;
  return isProduct ? [...factorsOf(node.inputs[0]), node.inputs[1]] : [node];
}
