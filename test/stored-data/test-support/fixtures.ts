import { join } from 'node:path';

export const fixturesDir = join(import.meta.dirname, '../fixtures');
export const jobFile = join(import.meta.dirname, '../jobs/stateful.ts');
export const sqlFile = join(import.meta.dirname, '../jobs/stateful.sql');

const NUMBER = /^(?:\+I\[)?(\d+)\]?$/;

/** What either job has printed: the numbers that it has read, and its results, sorted. */
export function outputOf(stdout: string) {
  const lines = stdout.split('\n').slice(0, -1);
  return {
    numbers: lines.flatMap((line) => NUMBER.exec(line)?.slice(1).map(Number) ?? []),
    results: lines.filter((line) => !NUMBER.test(line)).sort(),
  };
}
