import { inspect } from 'node:util';
import {
  type Duration,
  requireCount,
  requireOneOf,
  requireOptions,
  type Size,
  toBytes,
  toMilliseconds,
  UsageError,
} from '@millrace/core';
import type { FileFormat } from '../../formats/file-format.ts';
import { resolveOptions, type FileOptions } from '../file-options.ts';
import { toPartitioner, type Partition, type Partitioner } from './partitions.ts';

export interface FileSinkOptions<T> extends FileOptions<T> {
  /** When a file ends and the next begins. */
  readonly roll?: {
    /** At about this size, before compression. By default 128 MiB. */
    readonly size?: Size;
    /** At this age, so that it stays open across checkpoints. By default every checkpoint ends it. */
    readonly every?: Duration;
  };
  /** Puts files in folders such as `country=DE/day=2026-01-15`. */
  readonly partitionBy?: Partition<T> | readonly Partition<T>[];
  /** For each subtask. By default 1000, or 100 for a format that holds many records back, such as Parquet. */
  readonly maxOpenFiles?: number;
  readonly compression?: 'gzip' | 'none';
  /** Makes `path` one plain file, which appears whole when the job has finished. */
  readonly oneFile?: boolean;
}

/** How one file is written. */
export interface Writing<T> {
  readonly files: Pick<FileFormat<T>, 'extension' | 'encoder' | 'isConcatenable'>;
  readonly isGzip: boolean;
}

export interface SinkSettings<T> extends Writing<T> {
  readonly path: string;
  readonly rollBytes: number;
  /** Undefined if every checkpoint ends a file. */
  readonly rollMs?: number;
  readonly partitionOf?: Partitioner<T>;
  readonly maxOpenFiles?: number;
}

const FOR_FOLDERS = ['roll', 'partitionBy', 'maxOpenFiles'] as const;

export function toSinkSettings<T>(options: FileSinkOptions<T>): SinkSettings<T> {
  const { path, files } = resolveOptions(options, [...FOR_FOLDERS, 'compression', 'oneFile'], 'fileSink');
  const { roll = {}, partitionBy, maxOpenFiles, oneFile = false } = options;
  const { compression = oneFile && path.endsWith('.gz') ? 'gzip' : 'none' } = options;
  requireOptions(roll, ['size', 'every'], "fileSink's roll");
  if (typeof oneFile !== 'boolean')
    throw new UsageError(`fileSink's oneFile is true or false, not ${inspect(oneFile)}`);
  const conflict = oneFile && FOR_FOLDERS.find((name) => options[name] !== undefined);
  if (conflict) throw new UsageError(`fileSink cannot have both oneFile and ${conflict}, which is for a folder`);
  return {
    path,
    files,
    isGzip: requireOneOf(compression, ['gzip', 'none'], "fileSink's compression") === 'gzip',
    rollBytes: oneFile ? Infinity : toBytes(roll.size ?? '128MiB', "fileSink's roll.size"),
    rollMs: roll.every === undefined ? undefined : toMilliseconds(roll.every, "fileSink's roll.every"),
    partitionOf: partitionBy === undefined ? undefined : toPartitioner(partitionBy),
    maxOpenFiles:
      maxOpenFiles === undefined ? undefined : requireCount(maxOpenFiles, "fileSink's maxOpenFiles", 100_000),
  };
}
