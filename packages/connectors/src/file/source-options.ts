import { inspect } from 'node:util';
import { type Duration, requireOptions, type Size, toBytes, toMilliseconds, UsageError } from '@millrace/core';
import { isRemote } from '@millrace/files';
import type { FileFormat } from '../formats/file-format.ts';
import type { Decoding } from './file-input.ts';
import { resolveOptions, type FileOptions } from './file-options.ts';

/** A string can be little longer. */
const MOST_RECORD_BYTES = 500 * 2 ** 20;

export interface PollingOptions {
  /** How often to look. */
  readonly every?: Duration;
  /** How long a file must be left alone to count as finished. By default 2 s. */
  readonly quietFor?: Duration;
}

export interface FileSourceOptions<T> extends FileOptions<T> {
  /** Of text files, as `TextDecoder` names it: `'windows-1252'`, `'utf-16le'`. By default UTF-8. */
  readonly encoding?: string;
  /** A larger record fails the job. By default 128 MiB. */
  readonly maxRecordSize?: Size;
  /** Goes on reading the files that appear in a folder, or match a glob. */
  readonly watch?: boolean | PollingOptions;
  /** Goes on reading one log as it grows and is rotated. `rotated` is a glob for its old files, if unusually named. */
  readonly follow?: boolean | (PollingOptions & { readonly rotated?: string });
}

export interface SourceSettings<T> extends Decoding {
  readonly name: string;
  readonly path: string;
  readonly files: FileFormat<T>;
}

export interface Polling {
  readonly everyMs: number;
  readonly quietMs: number;
}

export function toSourceSettings<T>(options: FileSourceOptions<T>, caller: string): SourceSettings<T> {
  const { path, files } = resolveOptions(options, ['encoding', 'maxRecordSize', 'watch', 'follow'], caller);
  const { format, encoding, maxRecordSize = '128MiB', watch, follow } = options;
  if (watch && follow) throw new UsageError(`${caller} can watch a folder or follow a log, but not both`);
  if (follow && isRemote(path))
    throw new UsageError(`${caller} follows a log on this machine only. For ${path}, see watch`);
  if (!files.isText && (follow || encoding !== undefined)) {
    throw new UsageError(`${caller}'s ${follow ? 'follow' : 'encoding'} is for text, and ${format.name} is not text`);
  }
  const maxRecordBytes = toBytes(maxRecordSize, `${caller}'s maxRecordSize`);
  if (maxRecordBytes > MOST_RECORD_BYTES) throw new UsageError(`${caller}'s maxRecordSize can be 500MiB at most`);
  return { name: `${format.name} file`, path, files, encoding: toEncoding(encoding), maxRecordBytes };
}

export function toPolling(given: true | PollingOptions, who: string, every: Duration, ...others: string[]): Polling {
  const options = given === true ? {} : given;
  requireOptions(options, ['every', 'quietFor', ...others], `fileSource's ${who}`);
  return {
    everyMs: toMilliseconds(options.every ?? every, `fileSource's ${who}.every`),
    quietMs: toMilliseconds(options.quietFor ?? '2s', `fileSource's ${who}.quietFor`),
  };
}

function toEncoding(label: string | undefined): string | undefined {
  if (label === undefined) return undefined;
  try {
    const { encoding } = new TextDecoder(label);
    return encoding === 'utf-8' ? undefined : encoding;
  } catch {
    throw new UsageError(
      `fileSource's encoding must be one such as 'windows-1252', 'utf-16le' or 'shift_jis', not ${inspect(label)}`,
    );
  }
}
