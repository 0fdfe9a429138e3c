// Readers of the text of a flag or a setting. Each refuses with advice, and its caller says where the text came from.

import { resolve } from 'node:path';
import { InvalidArgumentError } from 'commander';
import { toFailure, toMilliseconds, type Duration } from '@millrace/core';
import { resolvePath } from '@millrace/files';

export const defaultPort = 8081;

/** A relative path is the caller's, also when a server is to use it. */
export function absolutePath(text: string): string {
  if (text === '') throw new InvalidArgumentError('Give a path.');
  return resolve(text);
}

/** The same, or a path in a store such as S3. */
export function storagePath(text: string): string {
  if (text === '') return absolutePath(text);
  try {
    return resolvePath(text);
  } catch (error) {
    throw new InvalidArgumentError(`${toFailure(error).message}.`);
  }
}

/** In milliseconds. */
export function interval(text: string): number {
  try {
    const milliseconds = toMilliseconds(/^\d+$/.test(text) ? Number(text) : (text as Duration), 'It');
    if (milliseconds > 0) return milliseconds;
  } catch {
    // The same advice fits every mistake.
  }
  throw new InvalidArgumentError('Give a time of at least 1ms, such as 500ms, 10s, 1m or 7d.');
}

export function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER): (text: string) => number {
  const range = `from ${least} ${most === Number.MAX_SAFE_INTEGER ? 'up' : `to ${most}`}`;
  return (text) => {
    const value = Number(text);
    if (/^\d+$/.test(text) && value >= least && value <= most) return value;
    throw new InvalidArgumentError(`Give a whole number ${range}.`);
  };
}

export const portNumber = wholeNumber(0, 65_535);

/** In bytes. As in Flink, `1g`, `1gb` and `1GiB` are the same. A bare number is refused: it is as likely to mean MiB. */
export function byteSize(text: string): number {
  const [, amount, unit] = /^(\d+(?:\.\d+)?) ?(?:([kmgt])(?:i?b)?)$/.exec(text.toLowerCase()) ?? [];
  const bytes = Math.round(Number(amount) * 1024 ** ('kmgt'.indexOf(unit) + 1));
  if (bytes > 0 && Number.isSafeInteger(bytes)) return bytes;
  throw new InvalidArgumentError('Give a size with its unit, such as 512MiB or 2GiB.');
}
