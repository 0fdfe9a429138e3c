// Shows a query's changes as a table. Rows that are final are printed as they come. Those that may change are folded:
// on a terminal in place, and otherwise until the end, or if there is none as a list of changes.

import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import type { SqlJob } from '@millrace/sql/session';
import { type Cells, type Column, countOf, gridFor, tableLines } from './grid.ts';

export type Screen = NodeJS.WritableStream &
  Partial<Pick<NodeJS.WriteStream, 'isTTY' | 'rows' | 'columns' | 'writableNeedDrain'>>;

interface View {
  change(op: string, cells: Cells): void;
  /** Anything else that the job has printed. */
  other(line: string): void;
  refresh(): void;
  /** Rows that may change mean nothing after a failure. */
  end(isSound: boolean): void;
}

const REFRESH_MS = 100;
const SAMPLE_ROWS = 1000;
const CHANGE = /^\["(?:\+I|-U|\+U|-D)"[,\]]/;

export async function showResults(
  output: Readable,
  job: Pick<SqlJob, 'results' | 'isBounded'>,
  isSound: Promise<boolean>,
  screen: Screen = process.stdout,
): Promise<void> {
  if (!job.results)
    return void (await once(
      output.on('data', (chunk: Buffer) => screen.write(chunk)),
      'end',
    ));
  const { columns, isUpdating } = job.results;
  const folds = isUpdating && (job.isBounded || screen.isTTY);
  const view = folds ? foldingView(columns, screen) : appendingView(columns, isUpdating, screen);
  const timer = (screen.isTTY || !job.isBounded) && setInterval(() => view.refresh(), REFRESH_MS);
  for await (const line of createInterface({ input: output, crlfDelay: Infinity })) {
    const [op, ...cells] = CHANGE.test(line) ? (JSON.parse(line) as [string, ...Cells]) : [];
    if (op === undefined) view.other(line);
    else view.change(op, cells);
    if (screen.writableNeedDrain) await once(screen, 'drain');
  }
  if (timer) clearInterval(timer);
  view.end(await isSound);
}

function appendingView(given: readonly Column[], showsOps: boolean, screen: Screen): View {
  const columns = showsOps ? [{ name: 'op' }, ...given] : given;
  const waiting: Cells[] = [];
  let grid: ReturnType<typeof gridFor> | undefined;
  let count = 0;
  function print(): void {
    const heading = grid ? [] : (grid = gridFor(columns, waiting)).heading;
    screen.write([...heading, ...waiting.splice(0).map(grid.lineOf), ''].join('\n'));
  }
  return {
    change(op, cells) {
      count++;
      if (waiting.push(showsOps ? [op, ...cells] : cells) >= SAMPLE_ROWS) print();
    },
    other: (line) => screen.write(`${line}\n`),
    refresh: () => waiting.length > 0 && print(),
    end(isSound) {
      if (isSound || waiting.length > 0) print();
      if (isSound && !showsOps) screen.write(`${countOf(count)}\n`);
    },
  };
}

/** The rows in the order in which they came, but that an update stays where the row that it replaces was. */
class FoldedRows {
  private readonly slots = new Set<{ cells: Cells }>();
  private readonly slotsByRow = new Map<string, { cells: Cells }[]>();
  private vacated: { cells: Cells } | undefined;

  change(op: string, cells: Cells): void {
    const key = JSON.stringify(cells);
    const equals = this.slotsByRow.get(key) ?? [];
    const reused = op === '+U' ? this.vacated : undefined;
    if (this.vacated && !reused) this.slots.delete(this.vacated);
    this.vacated = undefined;
    if (op.startsWith('+')) {
      const slot = Object.assign(reused ?? {}, { cells });
      this.slots.add(slot);
      equals.push(slot);
    } else this.vacated = equals.pop();
    if (equals.length > 0) this.slotsByRow.set(key, equals);
    else this.slotsByRow.delete(key);
  }

  get count(): number {
    return this.slots.size - (this.vacated ? 1 : 0);
  }

  first(most: number): Cells[] {
    const rows: Cells[] = [];
    for (const slot of this.slots) {
      if (rows.length >= most) break;
      if (slot !== this.vacated) rows.push(slot.cells);
    }
    return rows;
  }
}

function foldingView(columns: readonly Column[], screen: Screen): View {
  const rows = new FoldedRows();
  let drawn = 0;
  let isStale = false;
  function draw(lines: readonly string[]): void {
    screen.write((drawn > 0 ? `\x1b[${drawn}F\x1b[J` : '') + [...lines, ''].join('\n'));
    drawn = 0;
  }
  return {
    change(op, cells) {
      rows.change(op, cells);
      isStale = true;
    },
    other(line) {
      draw([line]);
      isStale = true;
    },
    refresh() {
      if (!isStale || !screen.isTTY) return;
      const lines = [
        ...tableLines(columns, rows.first((screen.rows || 24) - 4)),
        `${countOf(rows.count)} Ctrl-C stops the query`,
      ];
      // A line that wrapped would throw off the count of those to erase, so wrapping is off meanwhile.
      screen.write('\x1b[?7l');
      draw(lines.map((line) => line.slice(0, screen.columns || 80)));
      screen.write('\x1b[?7h');
      [drawn, isStale] = [lines.length, false];
    },
    end: (isSound) => draw(isSound ? [...tableLines(columns, rows.first(Infinity)), countOf(rows.count)] : []),
  };
}
