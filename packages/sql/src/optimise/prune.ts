// Leaves out the columns, the aggregates and the watermarks that nothing needs.

import { canonicalKey } from '@millrace/core';
import { type ColumnId, type Field } from '../plan/expression.ts';
import { propertiesOf } from '../plan/properties.ts';
import { columnsUsedBy } from '../plan/references.ts';
import { projected, type Relation, type Scan } from '../plan/relation.ts';

type Needed = ReadonlySet<ColumnId>;

/** All scans of a table read the same columns, so that they can be one. */
export function pruneColumns<R extends Relation>(roots: readonly R[]): R[] {
  const read = new Map<string, Set<string>>();
  const fieldsOfScan = (scan: Scan, needed: Needed): Field[] => {
    const table = canonicalKey(scan.table);
    const names = read.get(table) ?? read.set(table, new Set()).get(table)!;
    for (const { id, name } of scan.fields) if (needed.has(id)) names.add(name);
    return scan.fields.filter(({ name }) => names.has(name));
  };
  const pruneAll = (): R[] => roots.map((root) => prune(root, new Set(), false, fieldsOfScan) as R);
  // The first round only finds out what is read.
  pruneAll();
  return pruneAll();
}

/** The result has at least the needed fields. */
function prune(
  node: Relation,
  needed: Needed,
  needsTime: boolean,
  fieldsOfScan: (scan: Scan, needed: Needed) => Field[],
): Relation {
  if (node.kind === 'scan') return { ...node, fields: fieldsOfScan(node, needed) };
  const own = narrowed(node, needed);
  // One that folds a changelog stays, since the nodes above it count on insertions.
  const isEmptyOver =
    own.kind === 'over' &&
    own.calls.length === 0 &&
    propertiesOf(node).isUpdating >= propertiesOf(own.inputs[0]).isUpdating;
  const isIdle = (own.kind === 'watermark' && !needsTime) || isEmptyOver;
  if (isIdle) return prune(own.inputs[0], needed, needsTime, fieldsOfScan);

  const passed = own.kind === 'project' || own.kind === 'expand' ? [] : own.fields;
  const used = new Set([...passed, ...columnsUsedBy(own)].map(({ id }) => id));
  const inputs = node.inputs.map((input) => {
    const wanted = input.fields.filter(
      ({ id }, i) => node.kind === 'sink' || (node.kind === 'union' ? needed.has(node.fields[i].id) : used.has(id)),
    );
    const pruned = prune(
      input,
      new Set(wanted.map(({ id }) => id)),
      needsTime || propertiesOf(node).usesTime,
      fieldsOfScan,
    );
    const isExact = pruned.fields.length === wanted.length && pruned.fields.every(({ id }, i) => id === wanted[i].id);
    return isExact || ['project', 'filter', 'watermark'].includes(node.kind) ? pruned : projected(pruned, wanted);
  });
  // It hands its rows on as they are.
  return { ...own, inputs, fields: own.kind === 'watermark' ? inputs[0].fields : own.fields } as Relation;
}

function narrowed(node: Relation, needed: Needed): Relation {
  const kept = <T>(values: readonly T[]): T[] => values.filter((_, i) => needed.has(node.fields[i].id));
  const fields = kept(node.fields);
  if (node.kind === 'project') return { ...node, fields, expressions: kept(node.expressions) };
  if (node.kind === 'values' || node.kind === 'expand') return { ...node, fields, rows: node.rows.map(kept) };
  return 'calls' in node
    ? ({ ...node, fields, calls: node.calls.filter(({ field }) => needed.has(field.id)) } as Relation)
    : { ...node, fields };
}
