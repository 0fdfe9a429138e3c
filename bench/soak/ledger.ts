import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';

/** Checks that a job commits each result once, with the right value, in memory that does not grow with their number. */
export class Ledger {
  /** Every result before this one has come. */
  complete = 0;
  private readonly ahead = new Set<number>();
  private readonly folder: string;
  private readonly valueAt: (seq: number) => number;

  constructor(folder: string, valueAt: (seq: number) => number) {
    this.folder = folder;
    this.valueAt = valueAt;
  }

  /** Takes the files that have been committed, and removes them. */
  collect(): void {
    for (const name of globSync('part-*', { cwd: this.folder })) {
      const file = join(this.folder, name);
      for (const line of readFileSync(file, 'utf8').split('\n').filter(Boolean)) this.enter(line, file);
      rmSync(file);
    }
    while (this.ahead.delete(this.complete)) this.complete++;
  }

  /** For a job that has stopped, whose results must have no gap. */
  close(): void {
    this.collect();
    if (this.ahead.size > 0) throw new Error(`${this.folder} lacks result ${this.complete}`);
  }

  private enter(line: string, file: string): void {
    const { seq, value } = JSON.parse(line) as { seq: number; value: number };
    if (seq < this.complete || this.ahead.has(seq)) throw new Error(`${file} repeats ${line}`);
    if (value !== this.valueAt(seq)) throw new Error(`${file} has ${line}, where ${this.valueAt(seq)} is right`);
    this.ahead.add(seq);
  }
}
