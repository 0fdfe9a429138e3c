import type { SqlChange } from '@millrace/protocol/client';

/** Each value as CAST to STRING gives it, so that no digit is lost. */
export type Cells = readonly (string | null)[];

export interface TableRow {
  /** Stays the same when the row is updated. */
  readonly id: number;
  readonly cells: Cells;
}

export interface Change extends TableRow {
  readonly kind: SqlChange['kind'];
}

export interface Folded {
  /** In the order in which they first came, as are the changes. */
  readonly rows: readonly TableRow[];
  /** How many more rows the result has. */
  readonly leftOut: number;
  readonly keeps: Keeps;
  /** The latest. Each one's id is its number, from 1. */
  readonly changes: readonly Change[];
  readonly changeCount: number;
}

/** Which rows are held once there are too many. */
type Keeps = 'first' | 'latest';

interface Limits {
  readonly rows: number;
  readonly changes: number;
  /** Of the rows, and again of the changes. */
  readonly characters: number;
}

const LIMITS: Limits = { rows: 10_000, changes: 1000, characters: 4_000_000 };

/** Folds changes into a table. Rows have no key, so a change takes back any one row that equals it. */
export class Changelog {
  private readonly keeps: Keeps;
  private readonly limits: Limits;
  private readonly rows = new Map<number, TableRow>();
  private readonly idsByText = new Map<string, number[]>();
  private characters = 0;
  private leftOut = 0;
  /** The place of the row that the last change took back, for its new version. It is still in `rows`. */
  private vacant: number | undefined;
  private changes: Change[] = [];
  private changeCount = 0;

  constructor(keeps: Keeps, limits = LIMITS) {
    this.keeps = keeps;
    this.limits = limits;
  }

  apply(page: readonly SqlChange[]): void {
    for (const { kind, fields } of page) {
      const change = { id: ++this.changeCount, kind, cells: fields as Cells };
      const { vacant } = this;
      this.vacant = undefined;
      if (vacant !== undefined && kind !== 'UPDATE_AFTER') this.rows.delete(vacant);
      if (kind === 'INSERT') this.add(change.id, change.cells);
      else if (kind === 'UPDATE_AFTER') this.add(vacant ?? change.id, change.cells);
      else this.takeBack(change.cells);
      this.changes.push(change);
    }
    let characters = 0;
    const latest = this.changes.slice(-this.limits.changes);
    const tooMuch = latest.findLastIndex(({ cells }) => (characters += sizeOf(cells)) > this.limits.characters);
    this.changes = latest.slice(tooMuch + 1);
  }

  folded(): Folded {
    const { leftOut, keeps, changes, changeCount } = this;
    const rows = [...this.rows.values()].filter(({ id }) => id !== this.vacant);
    return { rows, leftOut, keeps, changes: [...changes], changeCount };
  }

  private add(id: number, cells: Cells): void {
    const text = JSON.stringify(cells);
    const ids = this.idsByText.get(text);
    if (ids) ids.push(id);
    else this.idsByText.set(text, [id]);
    this.rows.set(id, { id, cells });
    this.characters += sizeOf(cells);
    while (this.rows.size > this.limits.rows || this.characters > this.limits.characters) {
      const dropped = this.keeps === 'first' ? id : this.rows.keys().next().value!;
      this.release(dropped);
      this.rows.delete(dropped);
      this.leftOut++;
    }
  }

  private takeBack(cells: Cells): void {
    this.vacant = this.idsByText.get(JSON.stringify(cells))?.at(-1);
    if (this.vacant !== undefined) this.release(this.vacant);
    else if (this.leftOut > 0) this.leftOut--;
  }

  private release(id: number): void {
    const { cells } = this.rows.get(id)!;
    const text = JSON.stringify(cells);
    const ids = this.idsByText.get(text)!;
    if (ids.at(-1) === id) ids.pop();
    else ids.splice(ids.indexOf(id), 1);
    if (ids.length === 0) this.idsByText.delete(text);
    this.characters -= sizeOf(cells);
  }
}

function sizeOf(cells: Cells): number {
  return cells.reduce((sum, cell) => sum + 1 + (cell?.length ?? 0), 0);
}
