import { accessSync, constants, readdirSync, realpathSync, statSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import { UsageError } from '@millrace/core';
import { systemReason } from './system-errors.ts';

export interface ListedFile {
  readonly file: string;
  readonly size: number;
}

/** The file itself, or the files under a folder in order of name. Links are followed. */
export function listFiles(path: string, parents: readonly string[] = []): ListedFile[] {
  const stats = statReadable(path);
  if (stats.isFile()) return [{ file: path, size: stats.size }];
  if (!stats.isDirectory()) {
    throw new UsageError(
      `Cannot read ${path}: it is a pipe or a device, not a file or a folder. ` +
        'Save the input to a file, or send it through socketTextStream',
    );
  }
  const folder = realpathSync(path);
  // A link back to an enclosing folder leads only to files that are listed already.
  if (parents.includes(folder)) return [];
  return readdirSync(path)
    .filter((name) => !name.startsWith('.') && !name.startsWith('_'))
    .sort()
    .flatMap((name) => listFiles(join(path, name), [...parents, folder]));
}

export function statReadable(path: string): Stats {
  try {
    accessSync(path, constants.R_OK);
    return statSync(path);
  } catch (error) {
    throw new UsageError(`Cannot read ${path}: ${systemReason(error)}`);
  }
}
