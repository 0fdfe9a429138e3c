// A query's job prints each change on a line: the marker, the kind, a tab, the fields as JSON, a tab, and as text.
// The server never parses those fields, which would cost its time and round large numbers.

import type { Readable } from 'node:stream';
import type { Diversion } from '../../jobs/job.ts';
import type { SqlLimits } from '../limits.ts';

export type ChangeLine = string;

/** Takes a query's changes out of its job's output, and holds the job back while a page of them waits. */
export class Changes implements Diversion {
  /** Why some are missing, if so. */
  cut: 'released' | 'too large' | undefined;
  readonly #marker: string;
  readonly #limits: SqlLimits;
  readonly #onChange: () => void;
  #lines: ChangeLine[] = [];
  #length = 0;
  #goOn = (): void => {};

  constructor(marker: string, limits: SqlLimits, onChange: () => void) {
    this.#marker = marker;
    this.#limits = limits;
    this.#onChange = onChange;
  }

  get isEmpty(): boolean {
    return this.#lines.length === 0;
  }

  take(): ChangeLine[] {
    const lines = this.#lines;
    [this.#lines, this.#length] = [[], 0];
    this.#goOn();
    return lines;
  }

  release(): void {
    this.cut ??= 'released';
    this.#goOn();
  }

  async *filter(output: Readable): AsyncIterable<Buffer> {
    let open = '';
    for await (const text of output.setEncoding('utf8') as AsyncIterable<string>) {
      const lines = text.split('\n');
      lines[0] = open + lines[0];
      open = lines.pop()!;
      if (open.length > this.#limits.messageLength) this.cut ??= 'too large';
      const printed = lines.map((line) => this.#sort(line)).join('');
      if (this.cut === 'too large') open = '';
      else if (printed !== '') yield Buffer.from(printed);
      this.#onChange();
      while (!this.cut && this.#length >= this.#limits.pageLength) await new Promise<void>((go) => (this.#goOn = go));
    }
    const [printed] = open.split(this.#marker);
    if (printed !== '') yield Buffer.from(printed);
  }

  /** Keeps the line's change, and gives whatever a user's function printed. */
  #sort(line: string): string {
    const start = line.indexOf(this.#marker);
    if (start < 0) return `${line}\n`;
    if (!this.cut) {
      this.#lines.push(line.slice(start + this.#marker.length));
      this.#length += line.length;
    }
    return line.slice(0, start);
  }
}
