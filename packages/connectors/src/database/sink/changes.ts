import { Clauses, padded } from '../conditions.ts';
import type { Session } from '../session.ts';
import type { Column, Table } from '../table.ts';
import type { Layout } from './layouts.ts';

const KEYS_PER_DELETE = 256;

export interface RowChange {
  readonly record: unknown;
  /** The same for equal keys. Undefined where rows are only appended. */
  readonly id: string | undefined;
  readonly layout: Layout;
  /** Of its cells. */
  readonly start: number;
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
  if (changes[0].id === undefined) return [{ deletions: [], rows: changes as RowChange[] }];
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

/** Unless it `replaces`, a row whose key is there already is refused. */
export async function runStep(
  session: Session,
  table: Table,
  key: readonly Column[] | undefined,
  { deletions, rows }: Step,
  { cells, replaces }: { readonly cells: Buffer; readonly replaces: boolean },
): Promise<void> {
  for (let at = 0; at < deletions.length; at += KEYS_PER_DELETE) {
    const sql = new Clauses(session.server.dialect);
    const keys = padded(deletions.slice(at, at + KEYS_PER_DELETE)).map((deletion) => deletion.key);
    await session.query(`DELETE FROM ${table.quoted} WHERE ${sql.oneOf(key!, keys)}`, sql.parameters);
  }
  const groups = new Map<Layout, number[]>();
  for (const { layout, start } of rows) (groups.get(layout) ?? groups.set(layout, []).get(layout)!).push(start);
  for (const [{ columns }, starts] of groups)
    await session.use((link) => link.insert({ table, columns, key: replaces ? key : undefined }, { cells, starts }));
}
