import type { Column, ColumnId } from './expression.ts';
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

/** The node with other columns in its own work. Its inputs stay as they are. */
export function withColumnsReplaced(node: Relation, replacements: ReadonlyMap<ColumnId, Column>): Relation {
  const visit = (part: unknown): unknown => {
    if (typeof part !== 'object' || part === null) return part;
    if (Array.isArray(part)) return part.map(visit);
    const { kind, id } = part as { kind?: unknown; id: ColumnId };
    if (kind === 'column') return replacements.get(id) ?? part;
    if (kind === 'literal') return part;
    return Object.fromEntries(Object.entries(part).map(([name, value]) => [name, visit(value)]));
  };
  return { ...(visit({ ...node, inputs: undefined }) as Relation), inputs: node.inputs } as Relation;
}
