import { readFile } from 'node:fs/promises';
import { text } from 'node:stream/consumers';
import { exitCodes } from '../exit-codes.ts';
import type { Result } from '../output/result.ts';
import { onStopSignal } from '../signals.ts';
import { prompt } from './prompt.ts';
import { isPrompt, type JobRunner, type SqlOptions } from './runner.ts';
import { Shell } from './shell.ts';

export async function runSql(runner: JobRunner, options: SqlOptions): Promise<Result> {
  const { init, file } = options;
  const shell = new Shell(runner, options);
  const runFile = async (path: string): Promise<Result> => shell.run(await readFile(path, 'utf8'), path);
  const stop = (): void => void (shell.interrupt(), runner.stopAll());
  // A reader such as `head` has seen enough.
  process.stdout.on('error', () => process.exit());

  let result: Result = { exitCode: exitCodes.failed };
  let signals: ReturnType<typeof onStopSignal> | undefined;
  try {
    const isTyped = isPrompt(options);
    const input = file === undefined && !isTyped ? await text(process.stdin) : '';
    if (!isTyped && (options.server ?? options.flink) === undefined) signals = onStopSignal(stop);
    const prepared = init === undefined ? {} : await runFile(init);
    if (prepared.exitCode || signals?.exitCode) result = prepared;
    else result = await (isTyped ? prompt(shell) : file === undefined ? shell.run(input) : runFile(file));
  } finally {
    if (result.exitCode === exitCodes.failed) runner.stopAll();
    const rest = await runner.finish();
    result = result.exitCode ? result : rest;
  }
  return { ...result, exitCode: result.exitCode ?? signals?.exitCode };
}
