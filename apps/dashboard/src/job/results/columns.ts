import { WHOLE, type Row } from './rows.ts';
import { isNumeric, timeOf } from './values.ts';

type ColumnKind = 'number' | 'time' | 'text';

export interface ResultColumn {
  readonly name: string;
  /** That of most of its values. */
  readonly kind: ColumnKind;
  /** Its numbers tell rows apart, whatever its name suggests. */
  readonly isLabel?: boolean;
}

export interface ChartChoices {
  readonly shape: 'lines' | 'bars';
  readonly value: string | undefined;
  /** Without one, lines go by arrival. */
  readonly time: string | undefined;
  readonly key: string | undefined;
}

const TIME_NAME = /\b(time|timestamp|ts|date|at|start|end|since|window|second|minute|hour|day)$/;
const LABEL_NAME = /\b(id|key|status|code|port|group|partition|subtask|year|zip)$/;
/** 1973 to 2128 in milliseconds. */
const LIKELY_TIMES = [1e11, 5e12];

/** In the order in which they first occur. */
export function columnsOf(rows: readonly Row[]): ResultColumn[] {
  const tallies = new Map<string, Record<ColumnKind, number>>();
  for (const { cells } of rows) {
    for (const [name, value] of cells) {
      const tally = tallies.get(name) ?? { text: 0, number: 0, time: 0 };
      tallies.set(name, tally);
      if (value !== null) tally[kindOf(name, value)]++;
    }
  }
  const columns = [...tallies].map(([name, { text, number, time }]): ResultColumn => ({
    name,
    kind: time > text + number ? 'time' : number + time > text ? 'number' : 'text',
  }));
  // Among records with fields, a plain line is most likely a message.
  return columns.sort((a, b) => Number(a.name === WHOLE) - Number(b.name === WHOLE));
}

function kindOf(name: string, value: unknown): ColumnKind {
  if (!isNumeric(value)) return timeOf(value) === undefined ? 'text' : 'time';
  const time = timeOf(value) ?? 0;
  return time > LIKELY_TIMES[0] && time < LIKELY_TIMES[1] && TIME_NAME.test(wordsOf(name)) ? 'time' : 'number';
}

/**
 * By names and kinds alone, so that the chart does not change its mind as rows come. Of records with several shapes,
 * only those that have the value count.
 */
export function guessChart(rows: readonly Row[], all: readonly ResultColumn[], askedValue?: string): ChartChoices {
  const numbers = all.filter(({ kind }) => kind === 'number');
  const usual = numbers.find((column) => !isLabel(column)) ?? numbers.at(-1);
  const value = (numbers.find(({ name }) => name === askedValue) ?? usual)?.name;
  const withValue = rows.filter(({ cells }) => value !== undefined && cells.has(value));
  const columns = all.filter(({ name }) => withValue.some(({ cells }) => cells.has(name)));
  const time = columns.find(({ kind }) => kind === 'time')?.name;
  const key = columns.find((column) => column.name !== WHOLE && column.name !== value && isLabel(column))?.name;
  return { shape: key !== undefined && time === undefined ? 'bars' : 'lines', value, time, key };
}

function isLabel({ name, kind, isLabel: isMarked }: ResultColumn): boolean {
  return kind === 'text' || (kind === 'number' && (isMarked === true || LABEL_NAME.test(wordsOf(name))));
}

function wordsOf(name: string): string {
  return name.replace(/_|(?<=[a-z])(?=[A-Z])/g, ' ').toLowerCase();
}
