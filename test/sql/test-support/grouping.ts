import fc from 'fast-check';
import type { Change } from './sql.ts';

/** Insertions and, if `deletes`, deletions of rows that are there. `rows` are those that stay, in order. */
export function changelogs<Row extends unknown[]>(row: fc.Arbitrary<Row>, deletes: boolean, maxLength = 30) {
  const step = fc.tuple(row, deletes ? fc.option(fc.nat(), { freq: 2 }) : fc.constant(null));
  return fc.array(step, { maxLength, size: 'max' }).map((steps) => {
    const [rows, changes]: [Row[], Change[]] = [[], []];
    for (const [row, pick] of steps) {
      if (pick === null || rows.length === 0) changes.push(['+I', ...rows[rows.push(row) - 1]]);
      else changes.push(['-D', ...rows.splice(pick % rows.length, 1)[0]]);
    }
    return { rows, table: deletes ? { changes } : { rows } };
  });
}

export function groupBy<T>(items: readonly T[], keyOf: (item: T) => unknown): T[][] {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const key = JSON.stringify(keyOf(item));
    groups.set(key, [...(groups.get(key) ?? []), item]);
  }
  return [...groups.values()];
}
