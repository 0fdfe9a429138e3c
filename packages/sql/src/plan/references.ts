import type { Column } from './expression.ts';
import type { Relation } from './relation.ts';

/** The columns that a node's own work refers to, whatever its kind. */
export function columnsUsedBy(node: Relation): Column[] {
  const columns: Column[] = [];
  const visit = (part: unknown): void => {
    if (typeof part !== 'object' || part === null) return;
    const { kind } = part as { kind?: unknown };
    if (kind === 'column') columns.push(part as Column);
    else if (kind !== 'literal') Object.values(part).forEach(visit);
  };
  visit({ ...node, inputs: undefined, fields: undefined });
  return columns;
}
