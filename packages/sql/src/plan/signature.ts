import { createHash } from 'node:crypto';
import type { ColumnId } from './expression.ts';
import type { Relation } from './relation.ts';

/**
 * Equal for two nodes that do the same with inputs of the same types, whatever their columns' ids and names. It tells
 * what a node's stored state means, and with its inputs' signatures which parts of a job are the same.
 */
export function signatureOf(node: Relation): string {
  const numbers = new Map<ColumnId, number>();
  const numbered = (id: ColumnId): number => numbers.get(id) ?? numbers.set(id, numbers.size).size - 1;
  const inputs = node.inputs.map((input) => input.fields);
  const read = node.kind === 'scan' ? node.fields.map(({ name }) => name) : [];
  const text = JSON.stringify([inputs, read, { ...node, inputs: undefined, at: undefined }], (_, value: unknown) => {
    if (typeof value === 'bigint' || typeof value === 'number') return Object.is(value, -0) ? '#-0' : `#${value}`;
    return isField(value) ? { column: numbered(value.id), of: value.type } : value;
  });
  return createHash('sha256').update(text).digest('hex').slice(0, 16);
}

function isField(value: unknown): value is { id: ColumnId; type: unknown } {
  return typeof (value as { id?: unknown } | null | undefined)?.id === 'number';
}
