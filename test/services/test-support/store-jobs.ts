// What the tests of Redis and OpenSearch do with jobs.

import { expect, onTestFinished } from 'vitest';
import { type CliOptions, eventually, runCli, startCli, tempFolder } from '../../test-support/cli.ts';
import { start } from '../../test-support/jobs.ts';

/** A job that checkpoints often, restarts at once, and is cancelled when the test ends. */
export const startLasting: typeof start = (build, options) => {
  const restart = { strategy: 'exponential', delay: 20, maxDelay: 100 } as const;
  const job = start(build, { checkpoints: { interval: 50 }, restart, ...options });
  job.done.catch(() => {});
  onTestFinished(async () => void (await job.cancel()));
  return job;
};

type Job = Pick<ReturnType<typeof start>, 'events'>;

export const warningsOf = ({ events }: Job) =>
  events.flatMap((event) => (event.type === 'warning' ? event.message : []));

export const restartsOf = ({ events }: Job) =>
  events.flatMap((event) => (event.type === 'restarting' ? event.failure.message : []));

export const restartsWith = (job: Job, message: string) =>
  eventually(() => expect(restartsOf(job)).toContainEqual(expect.stringContaining(message)));

/** Waits until a figure is higher than it is now. */
export async function grows(figure: () => number | Promise<number>) {
  const before = await figure();
  await eventually(async () => expect(await figure()).toBeGreaterThan(before));
}

export const upTo = (last: number) => Array.from({ length: last }, (_, at) => at + 1);

/** Runs job.ts, or resumes it, in processes of its own. */
export function startKillable(parallelism: number, options: CliOptions) {
  const flags = [
    '--checkpoint-dir',
    'checkpoints',
    '--checkpoint-interval',
    '100ms',
    '--parallelism',
    `${parallelism}`,
  ];
  const cli = startCli(['run', 'job.ts', ...flags], { ...options, detached: true });
  return { ...cli, kill: () => (process.kill(-cli.child.pid!, 'SIGKILL'), cli.result) };
}

/**
 * Inserts 1 to 5,000 into the table `target (n INT)` that `definition` makes. The script is killed once `count` has
 * grown, and is resumed in another folder.
 */
export async function insertThroughKill(definition: string, checkpoints: string, count: () => Promise<number>) {
  const args = ['sql', '-f', 'job.sql', '--checkpoint-dir', checkpoints, '--checkpoint-interval', '100ms'];
  function placeFor(rate: number) {
    const script = `CREATE TABLE numbers (n INT) WITH ('connector' = 'datagen', 'rows-per-second' = '${rate}',
        'fields.n.kind' = 'sequence', 'fields.n.start' = '1', 'fields.n.end' = '5000');
      ${definition} INSERT INTO target SELECT n FROM numbers;`;
    const cwd = tempFolder({ 'job.sql': script, 'tmp/.keep': '' });
    return { cwd, env: { TMPDIR: `${cwd}/tmp` } };
  }
  const { child, result } = startCli(args, { ...placeFor(20), detached: true });
  await grows(count);
  process.kill(-child.pid!, 'SIGKILL');
  await result;
  const { code, stderr } = await runCli(args, placeFor(1_000_000));
  expect(code, stderr).toBe(0);
}
