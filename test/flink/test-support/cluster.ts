// One real cluster for a file's tests, and ways to drive jobs on it as a user would.

import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, vi } from 'vitest';
import { FlinkCluster, hasEnded } from '../../../packages/flink-runner/src/index.ts';
import { type FlinkLaunch, launchFlink, type LocalFlink } from '../../../scripts/services/flink.ts';
import { type CliOptions, jobText, runCli, tempFolder } from '../../test-support/cli.ts';
import { jsonLines } from '../../test-support/job-output.ts';

const PATIENCE_MS = 60_000;

vi.setConfig({ testTimeout: 2 * PATIENCE_MS, hookTimeout: 2 * PATIENCE_MS });

/** Waits until `check` stops throwing. */
export const until = <T>(check: () => T | Promise<T>) => vi.waitFor(check, { timeout: PATIENCE_MS, interval: 100 });

/** The records in the folder that `text` names last. */
export function droppedRecordsNamedIn(text: string) {
  const [, folder] = [...text.matchAll(/ file:(\S+\/dropped\/[\w-]+)/g)].at(-1)!;
  const names = readdirSync(folder).sort();
  expect(names.filter((name) => name[0] === '.')).toEqual([]);
  return names.flatMap((name) => jsonLines(readFileSync(join(folder, name), 'utf8')));
}

export type TestCluster = ReturnType<typeof useFlink>;

export function useFlink(options: () => FlinkLaunch | Promise<FlinkLaunch> = () => ({})) {
  let local: LocalFlink;
  let rest: FlinkCluster;
  beforeAll(async () => {
    local = await launchFlink(await options());
    rest = new FlinkCluster(local.url);
  });
  afterAll(() => local?.close());
  afterEach(async ({ task }) => {
    const { jobs } = await until(() => get('/jobs/overview'));
    for (const job of jobs) {
      const isSuspect = task.result?.state === 'fail' && job['start-time'] >= task.result.startTime!;
      if (isSuspect) console.error(`"${job.name}" is ${job.state}. Its last failure: ${await rest.failureOf(job.jid)}`);
      if (!hasEnded(job)) await cancel(job.jid);
    }
    await until(() => expect(nodeProcesses()).toEqual([]));
  });

  const get = (path: string) => rest.call<any>('GET', path);
  const outputs = () => local.taskManagers.map(({ folder }) => readFileSync(join(folder, 'out'), 'utf8'));

  /** Each by the part of the cluster that started it. */
  function nodeProcesses() {
    const rows = execFileSync('ps', ['-A', '-ww', '-o', 'pid=,args='], { encoding: 'utf8' }).split('\n');
    return [local.jobManager, ...local.taskManagers].flatMap((part) =>
      rows
        .filter((row) => row.includes(part.folder) && row.includes('flink-host.js'))
        .map((row) => ({ pid: parseInt(row), part })),
    );
  }

  /** Gives the function that tells what the TaskManagers have printed since. */
  function watchOutput() {
    const before = outputs();
    return () =>
      outputs()
        .map((all, at) => all.slice(before[at].length))
        .join('');
  }

  /** `printed` is what the TaskManagers printed meanwhile. */
  async function cli([command, ...args]: string[], options?: CliOptions) {
    const printed = watchOutput();
    const result = await runCli([command, '--flink', local.url, ...args], options);
    return { ...result, jobId: result.stdout.trim(), printed: printed() };
  }

  async function submit(args: string[], options?: CliOptions) {
    const { code, stderr, jobId } = await cli(['submit', ...args], options);
    expect(code, stderr).toBe(0);
    return jobId;
  }

  /** Runs a job of these lines to its end. */
  function attach(lines: string[], ...more: string[]) {
    return cli(['submit', 'job.ts', '--attach', ...more], { cwd: tempFolder({ 'job.ts': jobText(...lines) }) });
  }

  /** Gives `kill` the Node process of a slot, or of the coordinator, and waits until all of the attempt's are gone. */
  async function outlast(kill: (victim: ReturnType<typeof nodeProcesses>[number]) => unknown, isCoordinator = false) {
    const before = nodeProcesses();
    await kill(before.find(({ part }) => (part === local.jobManager) === isCoordinator)!);
    await until(() => expect(nodeProcesses().filter(({ pid }) => before.some((old) => old.pid === pid))).toEqual([]));
  }

  async function cancel(jobId: string) {
    await rest.call('PATCH', `/jobs/${jobId}?mode=cancel`);
    await rest.waitFor(jobId, hasEnded);
  }

  async function operation(jobId: string, route: string, body: object) {
    const { 'request-id': id } = await rest.call<any>('POST', `/jobs/${jobId}/${route}`, body);
    const { operation } = await until(async () => {
      const reply = await get(`/jobs/${jobId}/savepoints/${id}`);
      expect(reply.status.id).toBe('COMPLETED');
      return reply;
    });
    expect(operation['failure-cause']?.['stack-trace']).toBeUndefined();
    return operation.location.replace(/^file:/, '') as string;
  }

  /** Waits for a checkpoint that begins after this call. */
  async function nextCheckpoint(jobId: string) {
    const now = Date.now();
    await until(async () =>
      expect((await get(`/jobs/${jobId}/checkpoints`)).latest.completed.trigger_timestamp).toBeGreaterThan(now),
    );
  }

  return {
    get local() {
      return local;
    },
    get rest() {
      return rest;
    },
    ...{ get, cli, submit, attach, outlast, cancel, nodeProcesses, nextCheckpoint, watchOutput },
    savepoint: (jobId: string) =>
      operation(jobId, 'savepoints', { 'target-directory': `file://${local.folder}/savepoints` }),
    stop: (jobId: string, drain = false) =>
      operation(jobId, 'stop', { targetDirectory: `file://${local.folder}/savepoints`, drain }),
  };
}
