// Ways to run a query, and a query that a test steps by hand.

import fc from 'fast-check';
import { onTestFinished } from 'vitest';
import { testStream } from '../../../src/testing.ts';
import { interruptions } from '../../async/calls.ts';
import { runSettings } from '../../test-support/jobs.ts';
import type { Interruption } from '../../test-support/recovery.ts';
import { type Change, compile, type QueryOptions, type TestTable } from './sql.ts';

const instance = fc.record({
  parallelism: fc.constantFrom(1, 2, 3),
  stateBackend: fc.constantFrom('heap' as const, 'heap' as const, 'heap' as const, 'disk' as const),
});

/** None may change the answer: straight through, or one row at a time with rescales and crashes. */
export const ways: fc.Arbitrary<QueryOptions> = fc.oneof(
  { weight: 10, arbitrary: fc.tuple(instance, runSettings).map(([first, second]) => ({ ...first, ...second })) },
  {
    weight: 1,
    arbitrary: interruptions(3).map((stream) => ({
      interruptionAfter: (index: number) => (index % 4 === 3 ? stream.next().value : 'none'),
    })),
  },
  {
    weight: 1,
    arbitrary: fc.tuple(instance, instance, fc.nat(10)).map(([first, options, at]) => ({
      ...first,
      interruptionAfter(index: number): Interruption {
        if (index === at + 2) return 'checkpoint';
        return index === at || index === at + 4 ? { crashes: index > at, options } : 'none';
      },
    })),
  },
);

/** A query over the table `t`, stepped by hand. Each step gives the changes that it caused. */
export async function stepped(sql: string, table: TestTable, options: QueryOptions = {}) {
  const { build } = compile(sql, { ...options, tables: { t: { isUnbounded: true, ...table } } });
  const job = await testStream((input) => build(input as never, undefined as never), {
    inputs: [{ timestamps: false }],
  });
  onTestFinished(job.close);
  const after = async (step: Promise<void>) => (await step, job.output.take() as Change[]);
  return {
    job,
    push: (...changes: Change[]) => after(job.pushAll(changes.map((change) => ({ table: 't', change })) as never)),
    advanceClock: (duration: number) => after(job.advanceClock(duration)),
    end: () => after(job.end()),
  };
}
