import { type ChildProcess, spawn } from 'node:child_process';
import { rm } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';

const START_LIMIT_MS = 240_000;
const KEPT_OUTPUT = 64 * 1024;

/** For servers in tests, which must start quickly and do little work. */
export const LIGHT_JVM = ['-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC', '-XX:-UsePerfData', '-Xmx512m'];

export interface ServerCommand {
  readonly program: string;
  readonly args: readonly string[];
  readonly env?: NodeJS.ProcessEnv;
  readonly cwd?: string;
  /** Another account to run it under. */
  readonly user?: { readonly uid: number; readonly gid: number };
  /** In place of SIGTERM and SIGKILL. */
  readonly signals?: Record<'stop' | 'kill', NodeJS.Signals>;
  /** Asked until it says yes, with the end of what the server has printed since it was started. */
  isReady(output: string): boolean | Promise<boolean>;
}

/** A server that can be stopped and started again. It is killed when this process exits. */
export interface ServerProcess {
  /** Resolves once the server is ready. Does nothing while it runs. */
  start(): Promise<void>;
  /** An orderly shutdown. */
  stop(): Promise<void>;
  kill(): Promise<void>;
  /** Freezes the server: its connections stay open, and nothing is answered. */
  pause(): void;
  resume(): void;
  /** The end of what it has printed. */
  output(): string;
}

export function serverProcess(command: ServerCommand): ServerProcess {
  let running: { child: ChildProcess; ended: Promise<unknown> } | undefined;
  let output = '';
  const { signals = { stop: 'SIGTERM', kill: 'SIGKILL' } } = command;
  const keep = (text: string): void => void (output = (output + text).slice(-KEPT_OUTPUT));
  const signal = (name: NodeJS.Signals): void => void running?.child.kill(name);
  const killNow = (): void => signal(signals.kill);

  async function end(how: NodeJS.Signals): Promise<void> {
    signal(how);
    signal('SIGCONT');
    await running?.ended;
  }

  async function start(): Promise<void> {
    if (running) return;
    output = '';
    const { env, cwd, user } = command;
    const child = spawn(command.program, command.args, { env, cwd, ...user, stdio: ['ignore', 'pipe', 'pipe'] });
    for (const stream of [child.stdout, child.stderr]) stream.setEncoding('utf8').on('data', keep);
    child.on('error', (error) => keep(error.message));
    process.on('exit', killNow);
    const ended = new Promise((resolve) => child.on('close', resolve)).then(() => {
      process.off('exit', killNow);
      running = undefined;
    });
    running = { child, ended };
    for (const deadline = Date.now() + START_LIMIT_MS; running && Date.now() < deadline; await sleep(25)) {
      if (await command.isReady(output)) return;
    }
    await end(signals.kill);
    throw new Error(`${command.program} did not become ready:\n${output.slice(-8000)}`);
  }

  return {
    start,
    stop: () => end(signals.stop),
    kill: () => end(signals.kill),
    pause: () => signal('SIGSTOP'),
    resume: () => signal('SIGCONT'),
    output: () => output,
  };
}

/** Starts a server whose files are in a temporary `folder`. Closing ends it and removes the folder. */
export async function startInFolder(
  folder: string,
  command: ServerCommand,
): Promise<ServerProcess & { close(): Promise<void> }> {
  const server = serverProcess(command);
  const close = (): Promise<void> => server.kill().then(() => rm(folder, { recursive: true, force: true }));
  await server.start().catch(async (error: unknown) => {
    await close();
    throw error;
  });
  return { ...server, close };
}
