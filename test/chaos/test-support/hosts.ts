// The two ways to run a job that survives its own death, behind one interface.

import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { startCli, type RunningCli } from '../../test-support/cli.ts';
import { startTestServer } from '../../test-support/server.ts';
import { linesOf } from './output.ts';

export interface Setup {
  parallelism: number;
  stateBackend: 'heap' | 'disk';
}

export interface HostOptions {
  input: string;
  /** For the job's controls, output and checkpoints. */
  folder: string;
  nextSetup: () => Setup;
}

export interface Host {
  /** Sends SIGKILL to the command or the server, and starts it again at once. */
  killAndRestart(): Promise<void>;
  /** Stops the job in good order, and goes on with the next setup. */
  rescale(): Promise<void>;
  /** Throws, with the cause, if the job has ended. */
  assertAlive(): Promise<void>;
  /** Waits for the job to finish, and gives the lines of all its dropped records. */
  finish(): Promise<string[]>;
}

const jobFile = join(import.meta.dirname, '../jobs/stateful.ts');

/** A killed command cannot remove its temporary files, so they go where the test does. */
const environmentFor = (folder: string) => ({ TMPDIR: folder });

export async function commandHost({ input, folder, nextSetup }: HostOptions): Promise<Host> {
  let command: RunningCli;
  function start() {
    const { parallelism, stateBackend } = nextSetup();
    const options = ['--checkpoint-dir', 'checkpoints', '-p', String(parallelism), '--state-backend', stateBackend];
    const started = startCli(['run', jobFile, ...options, '--', input, folder], {
      cwd: folder,
      env: environmentFor(folder),
    });
    onTestFinished(() => void started.child.kill('SIGKILL'));
    command = started;
  }
  async function assertAlive() {
    const { child, output } = command;
    expect(child.exitCode ?? child.signalCode, `The command ended:\n${output.stderr}`).toBeNull();
  }
  start();
  return {
    assertAlive,
    async killAndRestart() {
      await assertAlive();
      command.child.kill('SIGKILL');
      expect(await once(command.child, 'exit')).toEqual([null, 'SIGKILL']);
      start();
    },
    async rescale() {
      command.child.kill('SIGINT');
      const { code, stderr } = await command.result;
      expect(code, stderr).toBe(130);
      start();
    },
    async finish() {
      const { code, stderr } = await command.result;
      expect(code, stderr).toBe(3);
      return linesOf(readFileSync(/dropped records are in (.+)/.exec(stderr)![1], 'utf8'));
    },
  };
}

export async function serverHost({ input, folder, nextSetup }: HostOptions): Promise<Host> {
  const start = () => startTestServer({ dataDir: join(folder, 'server'), cwd: folder, env: environmentFor(folder) });
  let server = await start();
  onTestFinished(() => server.kill());
  let jobId: string;
  const dropped: string[] = [];
  async function submit(savepointPath?: string) {
    const source = `import ${JSON.stringify(jobFile)};`;
    jobId = await server.submit({ source, args: [input, folder], savepointPath, ...nextSetup() });
  }
  async function awaitEnd() {
    await expectState(await server.waitForEnd(jobId), /FINISHED/);
    dropped.push(...linesOf(await server.text(`/jobs/${jobId}/dropped`)));
  }
  async function expectState(state: string, expected: RegExp) {
    if (!expected.test(state))
      throw new Error(`The job is ${state}: ${JSON.stringify(await server.exceptions(jobId))}`);
  }
  await submit();
  return {
    assertAlive: async () => expectState(await server.status(jobId), /^(?!FINISHED|FAILED|CANCELED)/),
    async killAndRestart() {
      await server.kill('SIGKILL');
      expect(await server.exited).toEqual([null, 'SIGKILL']);
      server = await start();
    },
    async rescale() {
      const savepoint = await server.stopJob(jobId);
      await awaitEnd();
      await submit(savepoint);
    },
    async finish() {
      await awaitEnd();
      return dropped;
    },
  };
}
