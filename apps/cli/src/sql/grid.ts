import { oneLine } from '../output/text.ts';

export type Cells = readonly (string | boolean | null)[];

export interface Column {
  readonly name: string;
  readonly type?: { readonly kind: string };
}

const NUMERIC = /INT$|^(DECIMAL|FLOAT|DOUBLE)$/;

const textOf = (cell: Cells[number]): string => (cell === null ? '<NULL>' : oneLine(String(cell)));

/** Lines for a table whose widths suit `sample`. A later cell that is wider is never cut. */
export function gridFor(
  columns: readonly Column[],
  sample: readonly Cells[],
): { heading: string[]; lineOf: (cells: Cells) => string } {
  const widths = columns.map(({ name }, i) =>
    sample.reduce((most, cells) => Math.max(most, textOf(cells[i]).length), name.length),
  );
  const isNumber = columns.map(({ type }) => NUMERIC.test(type?.kind ?? ''));
  const lineOf = (cells: Cells): string =>
    cells
      .map((cell, i) => textOf(cell)[isNumber[i] ? 'padStart' : 'padEnd'](widths[i]))
      .join(' | ')
      .trimEnd();
  return {
    heading: [lineOf(columns.map(({ name }) => name)), widths.map((width) => '-'.repeat(width)).join('-+-')],
    lineOf,
  };
}

export function tableLines(columns: readonly Column[], rows: readonly Cells[]): string[] {
  const { heading, lineOf } = gridFor(columns, rows);
  return [...heading, ...rows.map(lineOf)];
}

export const countOf = (rows: number): string => `(${rows} ${rows === 1 ? 'row' : 'rows'})`;
