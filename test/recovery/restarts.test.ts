import assert from 'node:assert';
import { expect, test } from 'vitest';
import { runCli, tempFolder } from '../test-support/cli.ts';
import { start } from '../test-support/jobs.ts';
import { ledger } from '../test-support/recovery.ts';

const quickly = { checkpoints: {}, restart: { strategy: 'exponential', delay: 1, maxDelay: 4 } } as const;
const restartsOf = ({ events }) => events.filter(({ type }) => type === 'restarting');

function failing(times: number, error: () => unknown, options, skips = false) {
  const output = ledger<number>();
  const job = start((env) => {
    const mapped = env.fromCollection([1, 2, 3]).map((n) => {
      if (n === 2 && times-- > 0) throw error();
      return n;
    });
    (skips ? mapped.skipFailingRecords() : mapped).sinkTo(output.sink);
  }, options);
  return { ...job, committed: output.committed };
}

const outage = () =>
  new TypeError('fetch failed', { cause: Object.assign(new Error('connect'), { code: 'ECONNREFUSED' }) });

test('a record that throws three times ends the job, with its position and the way to skip it', async () => {
  const job = failing(Infinity, () => new RangeError('bad'), quickly);
  const error = await job.done.catch((error) => error);
  expect(error.failure).toMatchObject({ record: '2', position: { index: 1 }, tries: 3 });
  expect(error.message).toContain('.skipFailingRecords()');
  expect(restartsOf(job)).toHaveLength(2);
  expect(job.committed()).toEqual([]);
});

test('one that throws twice does not', async () => {
  const job = failing(2, () => new RangeError('flaky'), quickly);
  await job.done;
  expect(job.committed()).toEqual([1, 2, 3]);
});

test('an outage is tried again and again, and is not skipped', async () => {
  const job = failing(15, outage, quickly, true);
  expect((await job.done).dropped).toEqual([]);
  expect(job.committed()).toEqual([1, 2, 3]);
  expect(restartsOf(job)).toHaveLength(15);
});

test('an error that only quotes a record about an outage is not one', async () => {
  const { dropped } = await start((env) => {
    const parse = (line: string) => JSON.parse(line, () => assert.fail(`Bad line: ${line}`));
    return env.fromCollection(['"upstream timed out"']).map(parse).skipFailingRecords();
  }).done;
  expect(dropped).toHaveLength(1);
});

test.each([
  [{ strategy: 'none' }, 0],
  [{ strategy: 'fixed-delay', attempts: 4, delay: 1 }, 4],
  [{ strategy: 'failure-rate', failures: 2, per: '1h', delay: 1 }, 2],
])('%j gives up after %i restarts', async (restart, count) => {
  const job = failing(Infinity, outage, { checkpoints: {}, restart });
  await expect(job.done).rejects.toThrow('fetch failed (connect)');
  expect(restartsOf(job)).toHaveLength(count);
});

test('a job can be cancelled while it waits to restart', async () => {
  const job = failing(Infinity, outage, { checkpoints: {}, restart: { strategy: 'fixed-delay', delay: '1h' } });
  await expect.poll(() => restartsOf(job), { timeout: 30_000 }).toHaveLength(1);
  await expect(job.request({ type: 'checkpoint' })).rejects.toThrow('it is restarting');
  expect((await job.cancel()).name).toBe('JobCanceledError');
});

test('a commit that fails or hangs is made again from the checkpoint, and nothing is written twice', async () => {
  const output = ledger<number>();
  let failures = 2;
  const commit = (prepared) => {
    if (failures-- === 2) throw outage();
    if (failures === 0) return new Promise(() => {});
    output.sink.commit!(prepared);
  };
  const job = start((env) => void env.fromCollection([1, 2, 3]).sinkTo({ ...output.sink, commit }), {
    ...quickly,
    checkpoints: { timeout: 1000 },
  });
  expect((await job.done).result.hadFinished).toBe(false);
  expect(output.committed()).toEqual([1, 2, 3]);
});

test.each([
  ['many keys', `keyBy((n) => 'a key that is rather long, number ' + n).reduce((n) => n)`],
  [
    'one long list',
    `keyBy(() => 0).process({ state: { all: listState() }, onRecord: (n, { state }) => state.all.add({ n }) })`,
  ],
])('heap state of %s that nears the limit names its operator before the job dies', async (_, step) => {
  const cwd = tempFolder({
    'job.ts': `
      import { createEnvironment, discard, listState } from 'millrace';
      const env = createEnvironment();
      env.fromSequence(1, Infinity).${step}.name('hoarder').sinkTo(discard());
      await env.execute();`,
  });
  const { code, stderr } = await runCli(['run', 'job.ts'], { cwd, env: { NODE_OPTIONS: '--max-old-space-size=96' } });
  expect(stderr).toMatch(/"hoarder" is running out of memory.*stateBackend: 'disk'[^]*(ran out of memory)/);
  expect(code).toBe(1);
});
