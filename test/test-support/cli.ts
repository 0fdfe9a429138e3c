// Runs the built command line in real processes. Whatever a test starts here is cleaned up when that test ends.

import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, vi } from 'vitest';
import { QUICK_START } from './quick-start.ts';

export const cliFile = join(import.meta.dirname, '../../dist/cli.js');

export interface CliOptions {
  /** By default, an empty temporary folder. */
  cwd?: string;
  env?: Record<string, string>;
  /** Gives it a process group of its own, as a shell does, which a signal to `-child.pid` reaches. */
  detached?: boolean;
}

export interface CliResult {
  code: number | null;
  stdout: string;
  stderr: string;
}

export interface RunningCli {
  child: ChildProcessWithoutNullStreams;
  /** What it has written so far. */
  output: { stdout: string; stderr: string };
  result: Promise<CliResult>;
  waitFor(stream: 'stdout' | 'stderr', pattern: RegExp): Promise<RegExpExecArray>;
}

/** A temporary folder that holds these files, by relative path. */
export function tempFolder(files: Record<string, string | Uint8Array> = {}): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'millrace-test-')));
  // Unlike `rmSync`, this lists the folder again for each try, and so outlasts a process that is still writing.
  onTestFinished(() => rm(folder, { recursive: true, force: true, maxRetries: 5 }));
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), contents);
  }
  return folder;
}

/** The same as a user's project, with millrace and a few other packages installed. */
export function installedFolder(files: Record<string, string>): string {
  const root = join(import.meta.dirname, '../..');
  const folder = tempFolder({ 'package.json': '{ "type": "module" }', ...files });
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(root, join(folder, 'node_modules/millrace'));
  for (const name of ['@types', 'tsx', 'vitest', 'zod'])
    symlinkSync(join(root, 'node_modules', name), join(folder, 'node_modules', name));
  return folder;
}

/** Waits until `check` stops throwing, with patience enough for a loaded machine. */
export function eventually<T>(check: () => T | Promise<T>): Promise<T> {
  return vi.waitFor(check, { timeout: 45_000, interval: 20 });
}

export function startCli(args: string[], { cwd = tempFolder(), env, detached }: CliOptions = {}): RunningCli {
  const child = spawn(process.execPath, [cliFile, ...args], {
    cwd,
    detached,
    env: { ...process.env, ...QUICK_START, ...env },
  });
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
  const result = new Promise<CliResult>((settle) => child.on('close', (code) => settle({ code, ...output })));
  onTestFinished(async () => {
    child.kill();
    await result;
  });
  const waitFor: RunningCli['waitFor'] = (stream, pattern) =>
    eventually(() => {
      const match = pattern.exec(output[stream]);
      if (!match) throw new Error(`No ${pattern} on ${stream}: ${JSON.stringify(output)}`);
      return match;
    });
  return { child, output, result, waitFor };
}

export function runCli(args: string[], options?: CliOptions): Promise<CliResult> {
  return startCli(args, options).result;
}

/** `millrace start` on a free port, once it listens. */
export async function startCliServer(args: string[] = [], options?: CliOptions): Promise<RunningCli & { url: string }> {
  const server = startCli(['start', '--port', '0', ...args], options);
  const [url] = await server.waitFor('stdout', /http:\/\/\S+(?=\s)/);
  return { ...server, url };
}

/** The text of a job: the import on line 1, `env` on line 2, then these lines. */
export function jobText(...lines: string[]): string {
  return [`import { createEnvironment } from 'millrace';`, 'const env = createEnvironment();', ...lines].join('\n');
}

/** The numbers in the committed files of a file sink's folder, ascending. */
function committedNumbers(folder: string): number[] {
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => !name.startsWith('.')) : [];
  const lines = names.flatMap((name) => readFileSync(join(folder, name), 'utf8').split('\n').slice(0, -1));
  return lines.map(Number).sort((a, b) => a - b);
}

/**
 * A job that writes 1, 2, 3, … to out/, counted in keyed state so that a loss or a repeat shows. Each of its processes
 * prints its pid, with no line end. `options` is the text of the environment's options.
 */
export function countingJob({ options = '{}', last = 'Infinity', uid = 'count' } = {}): string {
  return `import { createEnvironment, fileSink, json } from 'millrace';
    const env = createEnvironment(${options});
    let hasSpoken = false;
    env.fromSequence(1, ${last}, { perSecond: 500 }).uid('numbers')
      .map(() => { if (!hasSpoken) process.stdout.write('pid ' + process.pid + ';'); hasSpoken = true; return { n: 1 }; })
      .keyBy(() => 'all').sum('n').uid('${uid}').map(({ n }) => n)
      .sinkTo(fileSink({ path: 'out', format: json() }));
    await env.execute('Counting');`;
}

/** Waits until a `countingJob` in `cwd` has committed more than it has now, and checks all of it. */
export async function expectCountGoesOn(cwd: string): Promise<void> {
  const before = expectCounted(cwd);
  await eventually(() => expect(expectCounted(cwd)).toBeGreaterThan(before));
}

/** Checks that a `countingJob` has committed each number once, and gives the last. */
export function expectCounted(cwd: string): number {
  const numbers = committedNumbers(join(cwd, 'out'));
  expect(numbers).toEqual(numbers.map((_, index) => index + 1));
  return numbers.length;
}

/** Whether a process still runs. One that has died but that nobody has reaped does not. */
export function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return !existsSync('/proc') || !readFileSync(`/proc/${pid}/stat`, 'utf8').includes(') Z ');
  } catch {
    return false;
  }
}
