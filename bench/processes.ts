import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { readRuns, type Run } from './report.ts';

/** Only there to end a job that hangs. */
export const TIME_LIMIT_MS = 60 * 60_000;

export type Command = readonly [program: string, ...args: string[]];
export type Parameters = Readonly<Record<string, string | number>>;

export function toArguments(parameters: Parameters): string[] {
  return Object.entries(parameters).flatMap(([name, value]) => [`--${name}`, String(value)]);
}

/** Runs a job's process until it has reported `count` runs and ended. An `endless` job is interrupted at that point. */
export async function collectRuns(
  command: Command,
  count: number,
  { endless = false, env = process.env } = {},
): Promise<Run[]> {
  const [program, ...args] = command;
  const child = spawn(program, args, { env, stdio: ['ignore', 'pipe', 'pipe'], timeout: TIME_LIMIT_MS });
  const runs: Run[] = [];
  const read = async (): Promise<void> => {
    for await (const run of readRuns(createInterface(child.stdout))) {
      if (runs.push(run) === count && endless) child.kill('SIGINT');
    }
  };
  const [errors] = await Promise.all([text(child.stderr), read(), once(child, 'close')]);
  if (runs.length === count && (endless || child.exitCode === 0)) return runs;
  const ending = child.signalCode ?? `exit code ${child.exitCode}`;
  throw new Error(`${command.join(' ')}\nended with ${ending} after ${runs.length} of ${count} runs\n${errors}`);
}

/** Starts a process for each run, one after another. With `wholeProcess`, a run's time is that from start to exit. */
export async function runEachAfresh(command: Command, count: number, { wholeProcess = false } = {}): Promise<Run[]> {
  const runs: Run[] = [];
  while (runs.length < count) {
    const started = performance.now();
    const [run] = await collectRuns(command, 1);
    runs.push(wholeProcess ? { ...run, milliseconds: performance.now() - started } : run);
  }
  return runs;
}
