import { WallTime } from '../../job/results/values.ts';
import type { Cells } from './changelog.ts';

/** A double holds any number of this many digits. */
const SAFE_DIGITS = 15;

type CellKind = 'exact' | 'float' | 'time' | 'text';

export function kindOf(type: string): CellKind {
  if (/^((TINY|SMALL|BIG)?INT|INTEGER|DECIMAL)\b/.test(type)) return 'exact';
  if (/^(FLOAT|DOUBLE)\b/.test(type)) return 'float';
  return /^(TIMESTAMP|DATE)/.test(type) ? 'time' : 'text';
}

export const isNumber = (kind: CellKind): boolean => kind === 'exact' || kind === 'float';

/** NULL is the least. The decimals of a column have the same scale, so their digits alone give their order. */
export function sortKeyOf(kind: CellKind, cell: string | null): number | bigint | string {
  if (!isNumber(kind)) return cell ?? '';
  if (cell === null) return -Infinity;
  if (kind === 'exact') return BigInt(cell.replace('.', ''));
  return cell === 'NaN' ? Infinity : Number(cell);
}

/** As a chart of results takes it. A number that would be drawn with other digits is tagged, and so left out. */
export function chartValueOf(kind: CellKind, cell: string | null): unknown {
  if (cell === null || kind === 'text') return cell;
  if (kind === 'time') return new WallTime(cell);
  const number = Number(cell);
  if (kind === 'float') return Number.isFinite(number) ? number : { $number: cell };
  if (!cell.includes('.')) return Number.isSafeInteger(number) ? number : { $bigint: cell };
  return cell.replace(/[-.]/g, '').replace(/^0+|0+$/g, '').length <= SAFE_DIGITS ? number : { $decimal: cell };
}

/** A query names its keys before its figures. So if no text or time tells its rows apart, the first number does. */
export function labelOf(kinds: readonly CellKind[], rows: readonly { readonly cells: Cells }[]): number | undefined {
  const time = kinds.indexOf('time');
  const differInTime = time >= 0 && new Set(rows.map(({ cells }) => cells[time])).size === rows.length;
  if (differInTime || kinds.includes('text') || kinds.filter(isNumber).length < 2) return undefined;
  return kinds.findIndex(isNumber);
}

export function matching<Row extends { readonly cells: Cells }>(rows: readonly Row[], filter: string): readonly Row[] {
  const wanted = filter.trim().toLowerCase();
  if (wanted === '') return rows;
  return rows.filter(({ cells }) => cells.some((cell) => (cell ?? 'NULL').toLowerCase().includes(wanted)));
}
