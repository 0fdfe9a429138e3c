// A command gives a result or throws, and both are printed here, so that `--json` holds for every command.

import type { Command } from 'commander';
import { UsageError } from '@millrace/core';
import { BundleError } from '@millrace/launcher';
import { exitCodes } from '../exit-codes.ts';
import { formatFailure } from '../format-failure.ts';
import { clearStatus } from './status-line.ts';
import { harmless, harmlessJson } from './text.ts';

export interface Result {
  /** Standard output with `--json`. */
  readonly json?: unknown;
  /** Standard output without it: what a script would capture. */
  readonly text?: string;
  /** For people, on standard error. */
  readonly note?: string;
  readonly exitCode?: number;
}

export interface OutputOptions {
  readonly json?: boolean;
}

/** An expected failure. Its `details` join its message in JSON. */
export class CommandError extends UsageError {
  readonly details: object;
  readonly exitCode: number;

  constructor(message: string, details: object = {}, exitCode = exitCodes.failed) {
    super(message);
    this.details = details;
    this.exitCode = exitCode;
  }
}

export function print({ json, text, note }: Result, options: OutputOptions): void {
  if (options.json && json !== undefined) console.log(harmlessJson(json));
  if (!options.json && text !== undefined) console.log(harmless(text));
  say(note);
}

export function conclude(result: Result, options: OutputOptions): void {
  print(result, options);
  process.exitCode = result.exitCode ?? exitCodes.ok;
}

/** Makes the action of a command. `work` is given the command's arguments, and then its options with `json`. */
export function action<Arguments extends unknown[]>(
  work: (...args: Arguments) => Promise<Result>,
): (this: Command) => Promise<void> {
  return async function () {
    const options = this.optsWithGlobals();
    conclude(await work(...([...(this.processedArgs as unknown[]), options] as Arguments)), options);
  };
}

export function badUsage(message: string): CommandError {
  return new CommandError(message, {}, exitCodes.badUsage);
}

export function say(message: string | undefined): void {
  if (message === undefined) return;
  clearStatus();
  console.error(harmless(message));
}

export function resultOfError(error: unknown): Result {
  if (error instanceof BundleError) {
    const { message, location, failure } = error;
    return { json: { error: { message, location } }, note: formatFailure(failure), exitCode: exitCodes.failed };
  }
  const message = error instanceof Error ? error.message : String(error);
  // A failed system call explains itself. Anything else is a fault of ours, and its stack helps to report it.
  const isExplained = !(error instanceof Error) || error instanceof UsageError || 'syscall' in error;
  const { details = {}, exitCode = exitCodes.failed } = error instanceof CommandError ? error : {};
  return { json: { error: { message, ...details } }, note: isExplained ? message : error.stack, exitCode };
}
