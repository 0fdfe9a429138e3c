// Which delimiter a file has, and which row is its header: a title, export details or group names may come before it.

import { RecordFault } from '../file-format.ts';
import { quoted } from '../values/spelling.ts';
import { positionsOf, type Field } from './csv-fields.ts';
import type { SampleRow } from './sample.ts';

/** The first rows of a file, as they are with this delimiter. There is at least one. */
export interface Reading {
  readonly delimiter: string;
  readonly rows: readonly SampleRow[];
}

export interface Choice {
  readonly delimiter: string;
  readonly row: SampleRow;
}

const NUMERIC = /^[-+(]?\d[\d\s.,:/T-]*[Z)]?$/;

/** The first row that names the most of these columns. */
export function headerNaming(fields: readonly Field[], readings: readonly Reading[]): Choice & { lacks: Field[] } {
  let best: (Choice & { lacks: Field[] }) | undefined;
  for (const { delimiter, rows } of readings) {
    for (const row of rows) {
      const absent = fields.filter(({ name }) => positionsOf(name, row.fields, fields).length === 0);
      const lacks = absent.length === fields.length ? absent : absent.filter(({ mayBeAbsent }) => !mayBeAbsent);
      const lead = best
        ? best.lacks.length - lacks.length ||
          best.row.start.byte - row.start.byte ||
          row.fields.length - best.row.fields.length
        : 1;
      if (lead > 0) best = { delimiter, row, lacks };
      if (lacks.length === 0) break;
    }
    if (best!.lacks.length === 0 && best!.row === rows[0] && best!.row.fields.length > 1) break;
  }
  return best!;
}

/**
 * For a file that need not have a header: a row that names all the columns, below no more than a title. A first row that
 * names most of them, each in its place, is one too, and then the columns go by position.
 */
export function unaskedHeader(
  fields: readonly Field[],
  readings: readonly Reading[],
): (Choice & { isByPosition: boolean }) | undefined {
  const { delimiter, row, lacks } = headerNaming(fields, readings);
  const { rows } = readings.find((reading) => reading.delimiter === delimiter)!;
  const width = row.fields.length;
  const isTitle = ({ fields }: SampleRow): boolean =>
    fields.length !== width || fields.filter(Boolean).length <= width / 2;
  if (lacks.length === 0)
    return rows.slice(0, rows.indexOf(row)).every(isTitle) ? { delimiter, row, isByPosition: false } : undefined;
  const named = fields.length - lacks.length;
  if (row !== rows[0] || named < Math.max(2, lacks.length)) return undefined;
  const inPlace = fields.filter(({ name }, at) => positionsOf(name, row.fields, fields).includes(at));
  if (inPlace.length === named && width === fields.length) return { delimiter, row, isByPosition: true };
  const lacking = lacks.map(({ name }) => quoted(name)).join(', ');
  throw new RecordFault(
    `is a header with no column ${lacking}. It has ${row.fields.slice(0, 30).map(quoted).join(', ')}`,
    row.start.lines,
  );
}

/** The first row, with the delimiter that most often gives rows of this width. */
export function firstRowOfWidth(width: number, readings: readonly Reading[]): Choice {
  const fitting = ({ rows }: Reading): number =>
    rows.filter(({ fields }) => fields.length === width || (fields.length === width + 1 && fields[width] === ''))
      .length;
  const { delimiter, rows } = readings.reduce((best, each) => (fitting(each) > fitting(best) ? each : best));
  return { delimiter, row: rows[0] };
}

/** With no names to go by: the delimiter that makes a table, and that table's first row. */
export function headerByShape(readings: readonly Reading[], mayHaveTitle: boolean): Choice {
  const tables = readings.map(({ delimiter, rows }) => {
    const width = usualWidth(rows);
    const at = mayHaveTitle ? titleLength(rows, width) : 0;
    const { length } = rows[at].fields;
    const agreeing = rows.slice(at).filter(({ fields }) => fields.length === length).length;
    const rank = [
      Math.min(length, 2),
      Number(width > 1 && Math.abs(length - width) <= 1),
      -rows[at].start.byte,
      agreeing,
    ];
    return { delimiter, row: rows[at], rank };
  });
  const lead = (a: { rank: number[] }, b: typeof a): number =>
    a.rank.map((part, i) => part - b.rank[i]).find(Boolean) ?? 0;
  const [best, second] = tables.sort((a, b) => lead(b, a));
  if (second && lead(best, second) === 0 && best.row.fields.length > 1) {
    throw new RecordFault(
      `is ambiguous: its fields may be parted by ${quoted(best.delimiter)} or by ${quoted(second.delimiter)}. ` +
        'Set the option delimiter of csv()',
      best.row.start.lines,
    );
  }
  // A header that is broken with its own delimiter is one sound field with any other.
  return (best.row.fields.length === 1 && tables.find(({ row }) => row.fault)) || best;
}

function usualWidth(rows: readonly SampleRow[]): number {
  const counts = new Map<number, number>();
  for (const { fields } of rows) counts.set(fields.length, (counts.get(fields.length) ?? 0) + 1);
  return [...counts].sort(([a, ofA], [b, ofB]) => ofB - ofA || b - a)[0][0];
}

/** How many rows stand above the header. In doubt none, since rows that do not fit a header are then refused. */
function titleLength(rows: readonly SampleRow[], width: number): number {
  const isComment = ({ fields: [first = ''] }: SampleRow): boolean => /^(?:# |```)/.test(first);
  const isSparse = ({ fields }: SampleRow): boolean => Boolean(fields[0]) && fields.filter(Boolean).length <= width / 2;
  const at = rows.findIndex((row) => !isSparse(row) && !(isComment(row) && row.fields.length !== width));
  if (at <= 0 || rows[at].fields.length < width - 1 || rows[at].fields.some((name) => NUMERIC.test(name))) return 0;
  const last = rows[at - 1];
  const isSetApart = last.next.byte < rows[at].start.byte || isComment(last);
  const isSentence = width > 2 && last.fields.filter(Boolean).length === 1 && last.fields[0].includes(' ');
  const headsNumbers = rows[at + 1]?.fields.some((field) => NUMERIC.test(field));
  return isSetApart || isSentence || headsNumbers ? at : 0;
}
