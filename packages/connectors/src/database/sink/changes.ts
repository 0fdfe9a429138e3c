import { Clauses, padded } from '../conditions.ts';
import type { Session } from '../session.ts';
import type { Column, Table } from '../table.ts';
import type { Layout } from './layouts.ts';

const KEYS_PER_DELETE = 256;

export interface RowChange {
  /** Undefined where it can no longer be rejected. */
  readonly record: unknown;
  /** The same for equal keys. Undefined where rows are only appended. */
  readonly id: string | number | undefined;
  readonly layout: Layout;
  /** Of its cells. */
  readonly start: number;
  readonly end: number;
}

interface Deletion extends Pick<RowChange, 'record' | 'id'> {
  readonly layout?: undefined;
  readonly key: readonly unknown[];
}

export type Change = RowChange | Deletion;

/** Deletions and then rows, with no key twice among the rows. */
export interface Step {
  readonly deletions: readonly Deletion[];
  readonly rows: Iterable<RowChange>;
}

/** Steps that leave the table as the changes would, one after another. */
export function stepsOf(changes: readonly Change[]): Step[] {
  if (changes[0]?.id === undefined) return [{ deletions: [], rows: changes as RowChange[] }];
  const steps: Step[] = [];
  const [deletions, rows] = [new Map<unknown, Deletion>(), new Map<unknown, RowChange>()];
  function endStep(): void {
    steps.push({ deletions: [...deletions.values()], rows: [...rows.values()] });
    deletions.clear();
    rows.clear();
  }
  for (const change of changes) {
    const earlier = rows.get(change.id);
    // A row with other columns does not replace all that the earlier one wrote.
    if (earlier && change.layout && earlier.layout !== change.layout) endStep();
    if (earlier) rows.delete(change.id);
    if (change.layout) rows.set(change.id, change);
    else deletions.set(change.id, change);
  }
  endStep();
  return steps;
}

export function groupsOf(rows: Iterable<RowChange>): Map<Layout, RowChange[]> {
  const groups = new Map<Layout, RowChange[]>();
  for (const row of rows) (groups.get(row.layout) ?? groups.set(row.layout, []).get(row.layout)!).push(row);
  return groups;
}

export async function deleteKeys(
  session: Session,
  table: Table,
  key: readonly Column[],
  keys: readonly (readonly unknown[])[],
): Promise<void> {
  for (let at = 0; at < keys.length; at += KEYS_PER_DELETE) {
    const sql = new Clauses(session.server.dialect);
    const condition = sql.oneOf(key, padded(keys.slice(at, at + KEYS_PER_DELETE)));
    await session.query(`DELETE FROM ${table.quoted} WHERE ${condition}`, sql.parameters);
  }
}
