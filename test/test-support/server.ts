import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { createClient, hasEnded, type JobState, type Submission } from '../../packages/protocol/src/client.ts';
import { QUICK_START } from './quick-start.ts';

const cli = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));

export type TestServer = Awaited<ReturnType<typeof startTestServer>>;

interface TestServerOptions {
  /** Added to `millrace start`. */
  args?: string[];
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  /** That of an earlier server, to go on from. The default is a new temporary folder. */
  dataDir?: string;
}

/** Starts the built server on a free port. */
export async function startTestServer(options: TestServerOptions = {}) {
  const dataDir = options.dataDir ?? (await mkdtemp(join(tmpdir(), 'millrace-server-')));
  const child = spawn(process.execPath, [cli, 'start', '--port', '0', '--data-dir', dataDir, ...(options.args ?? [])], {
    cwd: options.cwd,
    env: { ...process.env, ...QUICK_START, ...options.env },
  });
  const exited = once(child, 'exit');
  const url = await new Promise<string>((resolve, reject) => {
    let printed = '';
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (chunk) => {
        const address = /http:\/\/localhost:\d+/.exec((printed += chunk));
        if (address) resolve(address[0]);
      });
    }
    child.on('close', () => reject(new Error(`The server ended before it listened:\n${printed}`)));
  });

  const client = createClient(url);
  const text = async (path: string) => (await fetch(url + path)).text();
  const waitForEnd = (jobId: string) => waitFor(() => client.status(jobId), hasEnded);
  async function kill(signal: NodeJS.Signals = 'SIGKILL') {
    child.kill(signal);
    await exited;
  }
  return {
    ...client,
    /** The client's `stop`, whose name is the server's own here. */
    stopJob: client.stop,
    url,
    dataDir,
    /** Resolves with the exit code and signal of the server's process. */
    exited,
    text,
    json: async (path: string): Promise<any> => JSON.parse(await text(path)),
    stdout: (jobId: string) => text(`/jobs/${jobId}/stdout`),
    waitForEnd,
    waitForState: (jobId: string, state: JobState) =>
      waitFor(
        () => client.status(jobId),
        (present) => present === state,
      ),
    /** Submits a job and gives the lines that it printed. Throws its failure if it does not finish. */
    async run(submission: Submission) {
      const jobId = await client.submit(submission);
      const state = await waitForEnd(jobId);
      if (state !== 'FINISHED') {
        const [entry] = (await client.exceptions(jobId)).exceptionHistory.entries;
        throw new Error(`The job ended as ${state}: ${entry?.stacktrace}`);
      }
      return { jobId, lines: (await text(`/jobs/${jobId}/stdout`)).split('\n').slice(0, -1) };
    },
    /** Ends the server's process, and leaves its data folder. */
    kill,
    async stop() {
      await kill('SIGTERM');
      await rm(dataDir, { recursive: true, force: true });
    },
  };
}

/** Reads until a value is accepted, and gives that value. */
export async function waitFor<T>(read: () => T | Promise<T>, accept: (value: T) => unknown): Promise<T> {
  const deadline = Date.now() + 55_000;
  for (;;) {
    const value = await read();
    if (accept(value)) return value;
    if (Date.now() > deadline) throw new Error(`Still waiting; last saw ${JSON.stringify(value)?.slice(0, 2000)}`);
    await sleep(50);
  }
}
