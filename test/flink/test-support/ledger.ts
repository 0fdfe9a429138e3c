import { existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { tempFolder } from '../../test-support/cli.ts';
import { jsonLines } from '../../test-support/job-output.ts';
import { until } from './cluster.ts';
import { KEYS, LAST, WINDOW } from './ledger-shape.ts';

export const ledgerJob = join(import.meta.dirname, '../jobs/ledger.ts');

const upTo = (count: number) => Array.from({ length: count }, (_, n) => n);
const sorted = (records: unknown[]) => records.map((record) => JSON.stringify(record)).sort();

/** A working folder for jobs/ledger.ts. */
export function newLedger() {
  const cwd = tempFolder({ limit: '0' });
  function committed(name: string) {
    const files = existsSync(join(cwd, name)) ? readdirSync(join(cwd, name)).filter((file) => file[0] !== '.') : [];
    return files.flatMap((file) => jsonLines(readFileSync(join(cwd, name, file), 'utf8')));
  }
  function allow(count: number) {
    writeFileSync(join(cwd, 'draft'), String(count));
    renameSync(join(cwd, 'draft'), join(cwd, 'limit'));
  }
  const untilCommitted = (count: number) =>
    until(() => expect(committed('counts').length).toBeGreaterThanOrEqual(count));
  return {
    cwd,
    /** Allows `count` numbers in all, and returns when some of the new ones are committed, so that others are under way. */
    async advance(count: number) {
      const before = committed('counts').length;
      allow(count);
      await untilCommitted(before + 1);
    },
    async complete() {
      for (const count of [LAST, LAST + 1]) {
        allow(count);
        await untilCommitted(count);
      }
    },
    /** For a job that has been drained. */
    expectExact(subtasks: number) {
      const all = upTo(LAST + 1);
      const counts = all.map((n) => ({
        key: n % KEYS,
        count: Math.floor(n / KEYS) + 1,
        listed: Math.floor(n / KEYS) + 1,
      }));
      expect(sorted(committed('counts'))).toEqual(sorted(counts));
      expect(committed('timers').sort((a, b) => a - b)).toEqual(all);

      const windows = new Map<string, { key: number; start: number; sum: number }>();
      for (const n of all) {
        const [key, start] = [n % KEYS, n - (n % WINDOW)];
        windows.set(`${key} ${start}`, { key, start, sum: (windows.get(`${key} ${start}`)?.sum ?? 0) + n });
      }
      expect(sorted(committed('windows'))).toEqual(sorted([...windows.values()]));

      const lists = committed('lists');
      expect(lists.map(({ seen, firsts }) => [seen, firsts[0]])).toEqual(upTo(subtasks).map(() => [LAST, 0]));
      expect(lists.flatMap(({ own }) => own).sort((a, b) => a - b)).toEqual(upTo(LAST));
    },
  };
}
