import { describe, expect, test } from 'vitest';
import {
  countingJob,
  eventually,
  expectCountGoesOn,
  isRunning,
  jobText,
  runCli,
  startCli,
  startCliServer,
  tempFolder,
  type RunningCli,
} from './test-support/cli.ts';

const run = ['run', 'job.ts', '--checkpoint-interval', '50ms'];
const durably = [...run, '--checkpoint-dir', 'state'];

/** The pid of the job's nth process, once that runs. */
async function pidOf(cli: RunningCli, nth: number) {
  return Number((await cli.waitFor('stdout', new RegExp(`^(?:pid (\\d+);\\s*){${nth}}`)))[1]);
}

/** Lines that kill the job's process the first time that they run. */
const dieOnce = [
  `import { existsSync, writeFileSync } from 'node:fs';`,
  `if (!existsSync('died')) { writeFileSync('died', ''); process.kill(process.pid, 'SIGKILL'); }`,
];

describe("when the job's process dies", () => {
  test.each([
    ['--checkpoint-dir', durably, '{}'],
    ['a folder of its own', run, `{ checkpoints: { dir: 'state' } }`],
  ])('a job with %s goes on, on a new line', async (_, args, options) => {
    const cwd = tempFolder({ 'job.ts': countingJob({ options }) });
    const cli = startCli(args, { cwd });
    const signals = ['SIGKILL', 'SIGKILL', 'SIGTERM', 'SIGKILL'];
    for (const [index, signal] of signals.entries()) {
      const pid = await pidOf(cli, index + 1);
      await expectCountGoesOn(cwd);
      process.kill(pid, signal);
    }
    await pidOf(cli, 5);
    await expectCountGoesOn(cwd);
    expect(cli.output.stdout).toMatch(/^(pid \d+;\n){4}pid \d+;$/);
    expect(cli.output.stderr).toMatch(
      /^(Restarting in \d+ms: The job's process was .*\nResuming from checkpoint .*\n){4}$/,
    );
  });

  test('a reader that had fallen behind misses no line', async () => {
    const job = `import { createEnvironment } from 'millrace';
      const env = createEnvironment({ checkpoints: { dir: 'state', interval: 1, timeout: '2s' } });
      env.fromSequence(1, 10_000, { perSecond: 5000 }).map((n) => [process.pid, n, 'x'.repeat(100)]).print();
      await env.execute();`;
    const cwd = tempFolder({ 'job.ts': job });
    const cli = startCli(['run', 'job.ts'], { cwd });
    const [pid] = await cli.waitFor('stdout', /\d+(?=,)/);
    cli.child.stdout.pause();
    // Once the pipe is full, no checkpoint can complete.
    await cli.waitFor('stderr', /Checkpoint \d+ failed/);
    process.kill(Number(pid), 'SIGKILL');
    await eventually(() => expect(isRunning(Number(pid))).toBe(false));
    cli.child.stdout.resume();
    const { stdout } = await cli.result;
    expect(new Set(stdout.match(/(?<=^\[\d+,)\d+(?=,"x+"\]$)/gm)).size).toBe(10_000);
  });

  test("a server's job has one output", async () => {
    // Made first, so that it is removed after the server has gone.
    const cwd = tempFolder({ 'job.ts': countingJob() });
    const { url } = await startCliServer();
    const id = (await runCli(['submit', ...run.slice(1), '--server', url], { cwd })).stdout.trim();
    const printed = async () => (await fetch(`${url}/jobs/${id}/stdout`)).text();
    await expectCountGoesOn(cwd);
    process.kill(await eventually(async () => Number(/pid (\d+);/.exec(await printed())![1])), 'SIGKILL');
    await eventually(async () => expect(await printed()).toMatch(/^pid \d+;\npid \d+;$/));
    await expectCountGoesOn(cwd);
  });

  test.each([
    ['no folder', run, '{}', 1],
    ['no restarts', durably, `{ restart: { strategy: 'none' } }`, 1],
    ['its attempts used up', durably, `{ restart: { strategy: 'fixed-delay', attempts: 1, delay: 0 } }`, 2],
  ])('a job with %s fails', async (_, args, options, kills) => {
    const cli = startCli(args, { cwd: tempFolder({ 'job.ts': countingJob({ options }) }) });
    for (let nth = 1; nth <= kills; nth++) process.kill(await pidOf(cli, nth), 'SIGKILL');
    expect(await cli.result).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/^The job's process was killed.*\n$/m),
    });
  });

  test('Ctrl-C does not wait for the delay', async () => {
    const options = `{ restart: { strategy: 'fixed-delay', attempts: 1, delay: '1h' } }`;
    const cli = startCli(durably, { cwd: tempFolder({ 'job.ts': countingJob({ options }) }) });
    process.kill(await pidOf(cli, 1), 'SIGKILL');
    await cli.waitFor('stderr', /Restarting in 1h/);
    cli.child.kill('SIGINT');
    expect(await cli.result).toMatchObject({ code: 130, stderr: expect.stringContaining('without a last checkpoint') });
  });

  test('before the job has started, it starts again', async () => {
    const job = jobText(...dieOnce, `console.log('top');`, 'env.fromCollection([1]).print();', 'await env.execute();');
    const result = await runCli(durably, { cwd: tempFolder({ 'job.ts': job }) });
    expect(result).toEqual({ code: 0, stdout: 'top\n1\n', stderr: expect.stringMatching(/^Restarting in .*\n$/) });
  });

  test('after an execution has finished, the rest of the script runs, and late records still count', async () => {
    const job = jobText(
      `import { tumbling } from 'millrace';`,
      'env.fromCollection([{ t: 0 }, { t: 60_000 }, { t: 500 }])',
      `  .assignTimestamps((r) => r.t, { outOfOrderness: 0 }).window(tumbling('1s')).sum('t').map((r) => r.t).print();`,
      'await env.execute();',
      ...dieOnce,
      `console.log('after');`,
    );
    const cwd = tempFolder({ 'job.ts': job });
    const { code, stdout, stderr } = await runCli(durably, { cwd });
    expect({ code, stdout }).toEqual({ code: 3, stdout: '0\n60000\nafter\n' });
    expect(stderr).not.toContain('finished already');
    expect((await runCli(durably, { cwd })).code).toBe(0);
  });

  test('by a crash of its own, it is tried three times', async () => {
    const job = jobText(
      `env.fromCollection([1]).map(() => { process.kill(process.pid, 'SIGABRT'); for (;;); }).print();`,
      'await env.execute();',
    );
    const { code, stderr } = await runCli(durably, { cwd: tempFolder({ 'job.ts': job }) });
    expect(stderr).toMatch(/^(Restarting in .*SIGABRT.*\n){2}OutOfMemoryError: The job's process aborted.*\n.*3 times/);
    expect(code).toBe(1);
  });
});
