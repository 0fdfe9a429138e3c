// A later version of the optimiser is stood in for by another statement's plan under the same request.

import { expect, test } from 'vitest';
import { Environment, type EnvironmentOptions } from '../../packages/api/src/index.ts';
import * as connectors from '../../packages/connectors/src/index.ts';
import { callingThreadExecutor } from '../../packages/runtime/src/script-executor.ts';
import { streamSink, streamSource } from '../../packages/sql/src/api/streams.ts';
import { declareJob, RESULTS } from '../../packages/sql/src/job/index.ts';
import { Session, type SqlJob, statementsOf } from '../../packages/sql/src/session/index.ts';
import { collectInto } from '../test-support/jobs.ts';
import { heldSource, scratchFolder } from '../test-support/recovery.ts';

async function compile(expression: string): Promise<SqlJob> {
  const source = { asSource: () => ({ isBounded: true, isUpdating: false }) };
  const session = new Session({ signatureOf: () => undefined as never, connectorOf: () => source });
  const script = `CREATE TABLE t (n INT); SELECT ${expression} AS n FROM t`;
  let outcome: any;
  for (const statement of statementsOf(script)) outcome = await session.execute(statement, script);
  return outcome.job;
}

/** Runs until `count` records have been read, and stops with a savepoint. */
async function runUntil(count: number, job: SqlJob, options: EnvironmentOptions) {
  const executor = callingThreadExecutor({ onEvent: () => {} });
  const env = new Environment(executor, connectors, { checkpoints: {}, ...options });
  const input = heldSource([{ n: 1 }, { n: 2 }, { n: 3 }]);
  const output: any[] = [];
  const results = streamSink('rows', (rows) => rows.sinkTo(collectInto(output)));
  const source = streamSource(env.fromSource(input.source), false, undefined);
  await declareJob(env, () => job, {
    functionOf: () => undefined as never,
    connectorOf: ({ name }) => (name === RESULTS ? results : source),
  });
  const done = env.execute();
  await input.release(count);
  await executor.request({ type: 'stop', directory: scratchFolder(), drain: false });
  return { output: output.map(({ n }) => n), savepoint: (await done).savepoint! };
}

test('a savepoint has the plan, which the same request gets again and another does not', async () => {
  const [old, changed] = [await compile('n * 10'), await compile('n * 100')];
  const recompiled = { ...changed, request: old.request };
  const first = await runUntil(1, old, {});
  const second = await runUntil(2, recompiled, { restoreFrom: first.savepoint, checkpoints: { dir: scratchFolder() } });
  expect([first.output, second.output]).toEqual([[10], [20]]);
  expect((await runUntil(3, recompiled, { restoreFrom: second.savepoint })).output).toEqual([30]);
  expect((await runUntil(3, changed, { restoreFrom: second.savepoint })).output).toEqual([300]);
  expect((await compile('n * 10')).request).toBe(old.request);
});
