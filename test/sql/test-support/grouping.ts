import fc from 'fast-check';
import { testStream } from '../../../src/testing.ts';
import { interruptions } from '../../async/calls.ts';
import { runSettings } from '../../test-support/jobs.ts';
import { type Change, compile, type QueryOptions } from './sql.ts';

/** Insertions and, if `deletes`, deletions of rows that are there. `rows` are those that stay, in order. */
export function changelogs<Row extends unknown[]>(row: fc.Arbitrary<Row>, deletes: boolean, maxLength = 30) {
  const step = fc.tuple(row, deletes ? fc.option(fc.nat(), { freq: 2 }) : fc.constant(null));
  return fc.array(step, { maxLength, size: 'max' }).map((steps) => {
    const [rows, changes]: [Row[], Change[]] = [[], []];
    for (const [row, pick] of steps) {
      if (pick === null || rows.length === 0) changes.push(['+I', ...rows[rows.push(row) - 1]]);
      else changes.push(['-D', ...rows.splice(pick % rows.length, 1)[0]]);
    }
    return { rows, table: deletes ? { changes } : { rows } };
  });
}

/** Ways to run a query that must not change its answer. One in eight has restores and rescales. */
export const ways: fc.Arbitrary<QueryOptions> = fc.oneof(
  { weight: 7, arbitrary: runSettings },
  {
    weight: 1,
    arbitrary: interruptions(3).map((stream) => ({
      interruptionAfter: (index: number) => (index % 4 === 3 ? stream.next().value : 'none'),
    })),
  },
);

export function groupBy<T>(items: readonly T[], keyOf: (item: T) => unknown): T[][] {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const key = JSON.stringify(keyOf(item));
    groups.set(key, [...(groups.get(key) ?? []), item]);
  }
  return [...groups.values()];
}

/** A query over the table `t`, which never ends, with a clock that the test moves. */
export async function stepped(sql: string, options: QueryOptions) {
  const { build } = compile(sql, options);
  const job = await testStream((input: any) => build(input, undefined as never), { inputs: [{ timestamps: false }] });
  return { job, push: (...change: Change) => job.push({ table: 't', change } as never) };
}
