import { execFileSync, fork, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createClient, hasEnded, type Client, type JobState } from '../../packages/protocol/src/client.ts';
import { CLI, jobFile } from '../millrace.ts';
import { toArguments, type Parameters } from '../processes.ts';

const PATIENCE_MS = 120_000;

export interface Footprint {
  /** The heap and buffers, after a full collection. */
  readonly keptBytes: number;
  readonly residentBytes: number;
  readonly openFiles: number;
  readonly processes: number;
}

export interface BenchServer {
  readonly url: string;
  readonly client: Client;
  /** Sends the text of one of bench/jobs, which must import nothing but millrace. */
  readonly submit: (job: string, name: string, parameters: Parameters, options?: object) => Promise<string>;
  readonly awaitState: (jobId: string, state: JobState) => Promise<void>;
  readonly footprint: () => Promise<Footprint>;
  readonly end: (signal: NodeJS.Signals) => Promise<void>;
}

/** Runs `millrace start` on a free port for as long as `use` takes. */
export async function withServer<T>(
  folder: string,
  settings: Parameters,
  use: (server: BenchServer) => Promise<T>,
): Promise<T> {
  const server = await startServer(folder, settings);
  return use(server).finally(() => server.end('SIGTERM'));
}

export async function startServer(folder: string, settings: Parameters): Promise<BenchServer> {
  const child = fork(CLI, ['start', ...toArguments({ port: 0, ...settings })], {
    cwd: folder,
    execArgv: ['--expose-gc', '--import', join(import.meta.dirname, 'probe.mjs')],
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  });
  const exited = once(child, 'exit');
  const { url } = await nextMessage<{ url: string }>(child);
  const client = createClient(url);
  return {
    url,
    client,
    submit: (job, name, parameters, options) =>
      client.submit({ source: readFileSync(jobFile(job), 'utf8'), name, args: toArguments(parameters), ...options }),
    awaitState: (jobId, state) => awaitState(client, jobId, state),
    async footprint() {
      child.send('measure');
      return { ...(await nextMessage<Footprint>(child)), processes: countChildren(child.pid!) };
    },
    async end(signal) {
      child.kill(signal);
      await exited;
    },
  };
}

/** A process of WebSocket clients, which takes a `SocketsOrder`. */
export function forkSockets(): ChildProcess {
  return fork(join(import.meta.dirname, 'sockets.ts'), {
    execArgv: [...process.execArgv, '--experimental-websocket', '--no-warnings'],
  });
}

export function nextMessage<Message>(child: ChildProcess): Promise<Message> {
  return new Promise((resolve, reject) => {
    const fail = (): void => reject(new Error(`${child.spawnargs.join(' ')} ended before it answered`));
    child.once('exit', fail).once('message', (message) => {
      child.off('exit', fail);
      resolve(message as Message);
    });
  });
}

/** Does `work` for 0 to `count` - 1, `lanes` at a time. */
export async function inLanes(count: number, lanes: number, work: (index: number) => Promise<void>): Promise<void> {
  let next = 0;
  const lane = async (): Promise<void> => {
    while (next < count) await work(next++);
  };
  await Promise.all(Array.from({ length: lanes }, lane));
}

async function awaitState(client: Client, jobId: string, wanted: JobState): Promise<void> {
  for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(20)) {
    const state = await client.status(jobId);
    if (state === wanted) return;
    if (!hasEnded(state) && Date.now() < deadline) continue;
    const [cause] = (await client.exceptions(jobId)).exceptionHistory.entries;
    throw new Error(`Job ${jobId} is ${state}, not ${wanted}. ${cause?.stacktrace ?? ''}`);
  }
}

function countChildren(pid: number): number {
  const parents = execFileSync('ps', ['-A', '-o', 'ppid='], { encoding: 'utf8' }).split('\n');
  return parents.filter((parent) => Number(parent) === pid).length;
}
