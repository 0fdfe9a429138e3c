import { randomUUID } from 'node:crypto';
import { appendFileSync, mkdirSync } from 'node:fs';
import { resolve } from 'node:path';
import type { DroppedRecord } from '../deployment.ts';
import type { Splits } from './splits.ts';

/** One execution's late and skipped records, as JSON lines. The file appears with the first of them. */
export class DroppedFile {
  path: string | undefined;
  private readonly folder: string;
  private readonly splits: Splits;

  constructor(folder: string | undefined, splits: Splits) {
    this.folder = resolve(folder ?? '.millrace/dropped');
    this.splits = splits;
  }

  append(records: readonly DroppedRecord[]): void {
    if (this.path === undefined) {
      mkdirSync(this.folder, { recursive: true });
      const time = new Date().toISOString().replace(/[-:]|\.\d+/g, '');
      this.path = resolve(this.folder, `${time}-${randomUUID().slice(0, 8)}.jsonl`);
    }
    const lines = records.map(({ reason, operator, details, origin, json }) => {
      const about = JSON.stringify({ reason, operator, ...details, position: this.splits.locate(origin) });
      return `${about.slice(0, -1)},"record":${json}}\n`;
    });
    appendFileSync(this.path, lines.join(''));
  }
}
