import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { runCli, tempFolder } from '../test-support/cli.ts';

/** A backfill, then a job that fails near its end if told to. Each part can be left out. */
const SCRIPT = `
  import { createEnvironment } from 'millrace';
  const env = createEnvironment({ checkpoints: { interval: 10 }, restart: { strategy: 'none' } });
  const has = (word) => process.argv.includes(word);
  const extra = has('extra') ? await env.once(() => 'extra') : '';
  const token = await env.once(() => (has('fail') ? 'early' : 'late'));
  if (has('backfill')) {
    env.fromCollection(['backfilled']).print();
    await env.execute('backfill');
  }
  env.fromSequence(1, 30, { perSecond: 30 }).map((n) => ({ n, by: has('fail') ? 'first run' : 'second run' }))
    .keyBy(() => 0).sum('n').filter(({ n }) => n === 465)
    .map(({ by }) => { if (has('fail')) throw new Error('not yet'); return [by, token, extra].join(); }).print();
  await env.execute('live');`;

async function afterFailure(...resumption: string[]) {
  const cwd = tempFolder({ 'job.ts': SCRIPT });
  const first = await runCli(['run', 'job.ts', '--checkpoint-dir', 'state', '--', 'backfill', 'fail'], { cwd });
  expect(first).toMatchObject({ code: 1, stdout: 'backfilled\n' });
  return runCli(['run', 'job.ts', ...resumption], { cwd });
}

test('a resumed script gets the results of its earlier executions and set-up, and runs new set-up', async () => {
  const resumed = await afterFailure('--checkpoint-dir', 'state', '--', 'backfill', 'extra');
  expect(resumed).toMatchObject({ code: 0, stdout: 'first run,early,extra\n' });
});

test('one job is not taken for another that has finished in its place', async () => {
  const { code, stderr } = await afterFailure('--checkpoint-dir', 'state');
  expect(stderr).toContain('execution 1 of the script is another job, "backfill"');
  expect(code).toBe(1);
});

test.each([[['backfill']], [[]]])(
  'a savepoint goes to the execution that took it, in a script with %j',
  async (parts) => {
    expect(await afterFailure('--from-savepoint', 'state', '--', ...parts)).toMatchObject({
      code: 0,
      stdout: 'first run,late,\n',
    });
  },
);

test('the environments of a plain script are one run of a folder', () => {
  const cwd = tempFolder({
    'job.mjs': `
      import { createEnvironment } from '${new URL('../../dist/index.js', import.meta.url).href}';
      for (const name of ['first', 'second']) {
        const env = createEnvironment({ checkpoints: { dir: 'state' } });
        env.fromCollection([name]).print();
        await env.execute();
      }`,
  });
  const runScript = () => spawnSync(process.execPath, ['job.mjs'], { cwd, encoding: 'utf8' });
  expect(runScript()).toMatchObject({ status: 0, stdout: 'first\nsecond\n' });
  expect(runScript()).toMatchObject({ status: 0, stdout: '' });
});
