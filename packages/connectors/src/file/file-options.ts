import { inspect } from 'node:util';
import { requireOptions, UsageError } from '@millrace/core';
import { resolvePath } from '@millrace/files';
import type { FileFormat } from '../formats/file-format.ts';
import type { Format } from '../formats/format.ts';

export interface FileOptions<T> {
  readonly path: string;
  readonly format: Format<T>;
}

/** Checks the options and makes the path absolute, so that a run resumed from elsewhere cannot mean other files. */
export function resolveOptions<T>(
  options: FileOptions<T>,
  others: readonly string[],
  caller: string,
): { path: string; files: FileFormat<T> } {
  if (typeof options !== 'object' || options === null) {
    throw new UsageError(`${caller} needs { path, format }, not ${inspect(options)}`);
  }
  requireOptions(options, ['path', 'format', ...others], caller);
  const { path, format } = options;
  if (typeof path !== 'string' || path === '') throw new UsageError(`${caller} needs a path, not ${inspect(path)}`);
  if (!format?.files) {
    const given = format?.messages ? `${format.name}, which is for messages` : inspect(format, { depth: 0 });
    throw new UsageError(`${caller} needs a format such as json() or text(), not ${given}`);
  }
  return { path: resolvePath(path), files: format.files };
}
