// Small tables with few distinct values, so that keys collide, rows repeat and NULLs meet.

import type { Change, TestTable } from '../test-support/sql.ts';
import type { Random } from './random.ts';

export const COLUMNS = 'k INT, n INT, s STRING, d DECIMAL(6, 2)';
export const WORDS = ['', 'a', 'b', 'ab', 'Ba', 'é', 'a b'];
const START = Date.UTC(2025, 0, 1);

/** `rows` are what is left once its changes are folded. */
export type Input = TestTable & { readonly final: readonly (readonly unknown[])[] };

/** `a` and `b` may have updates and deletes; `e` and `f` have event time, a little out of order. */
export function randomInputs(random: Random, isBatch: boolean): Record<string, Input> {
  const most = isBatch ? 40 : 16;
  return { a: changing(random, most), b: changing(random, most), e: timed(random, isBatch), f: timed(random, isBatch) };
}

function randomRow({ chance, below, pick }: Random): unknown[] {
  const values = [below(4), below(13) - 4, pick(WORDS), ((below(40) - 10) / 4).toFixed(2)];
  return values.map((value) => (chance(15) ? null : value));
}

function changing(random: Random, most: number): Input {
  const final: unknown[][] = [];
  const isUpdating = random.chance(65);
  const changes = random.several(0, most, (): Change[] => {
    const row = final.length > 0 && random.chance(10) ? random.pick(final) : randomRow(random);
    if (!isUpdating || final.length === 0 || random.chance(60)) return (final.push(row), [['+I', ...row]]);
    const [old] = final.splice(random.below(final.length), 1);
    if (random.chance(50)) return [['-D', ...old]];
    final.push(old.map((value, i) => (random.chance(40) ? row[i] : value)));
    return [
      ['-U', ...old],
      ['+U', ...final.at(-1)!],
    ];
  });
  return isUpdating ? { columns: COLUMNS, changes: changes.flat(), final } : { columns: COLUMNS, rows: final, final };
}

/** No two rows have the same time, so an order by it is total. */
function timed(random: Random, mustEnd: boolean): Input {
  let seconds = 0;
  const rows = random.several(0, 14, () => [
    ...randomRow(random),
    new Date(START + 1000 * (seconds += 1 + random.below(3))),
  ]);
  for (let i = 0; i + 1 < rows.length; i += 2) if (random.chance(30)) rows.splice(i, 2, rows[i + 1], rows[i]);
  const columns = `${COLUMNS}, ts TIMESTAMP(3), WATERMARK FOR ts AS ts - INTERVAL '4' SECOND`;
  return { columns, rows, final: rows, isUnbounded: !mustEnd && random.chance(50) };
}
