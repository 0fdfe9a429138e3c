import { getSystemErrorMap } from 'node:util';
import { UsageError } from '@millrace/core';
import type { DraftNames } from './file-system.ts';

/** A store's refusal, which asking again would not change. Its message names the path. */
export class FileError extends UsageError {
  readonly code: string;

  constructor(message: string, code: string) {
    super(message);
    this.code = code;
  }
}

/** The system's own words, such as "permission denied", without the call and the path that Node adds. */
export function systemReason(error: unknown): string {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return codes.includes((error as NodeJS.ErrnoException).code ?? '');
}

/** For `catch`: turns "no such file" into undefined. */
export function unlessMissing(error: unknown): undefined {
  if (!hasCode(error, 'ENOENT', 'ENOTDIR')) throw error;
  return undefined;
}

export function replaced(file: string): FileError {
  return new FileError(`${file} was replaced while it was being read`, 'ESTALE');
}

export function lost(what: string): UsageError {
  return new UsageError(
    `Output is lost: ${what}. Files that start with a dot must be left alone until they are committed`,
  );
}

export function inTheWay({ hidden, target }: DraftNames): UsageError {
  return new UsageError(`Cannot commit ${hidden}: ${target} is in the way. Move that file elsewhere`);
}
