import { canonicalKey } from '@millrace/core';
import { allOf, conjunctsOf, isVolatile } from '../plan/expression.ts';
import { nodesOf, type Relation, rewriteUp } from '../plan/relation.ts';

/** Tells a scan which rows are wanted, unless another part of the job reads the same table. */
export function pushIntoScans<R extends Relation>(roots: readonly R[]): R[] {
  const tables = roots.flatMap(nodesOf).flatMap((node) => (node.kind === 'scan' ? [canonicalKey(node.table)] : []));
  const push = (node: Relation): Relation => {
    const [scan] = node.inputs;
    if (node.kind !== 'filter' || scan.kind !== 'scan' || scan.isUpdating) return node;
    const table = canonicalKey(scan.table);
    const conditions = conjunctsOf(node.condition).filter((condition) => !isVolatile(condition));
    if (conditions.length === 0 || tables.indexOf(table) !== tables.lastIndexOf(table)) return node;
    return { ...node, inputs: [{ ...scan, filter: allOf(conditions) }] };
  };
  return roots.map((root) => rewriteUp(root, push) as R);
}
