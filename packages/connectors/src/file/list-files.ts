import { OutageError, UsageError } from '@millrace/core';
import { FileError, type FileStatus, fileSystemOf, joinPath, limiter, systemReason } from '@millrace/files';
import { expand, isGlob } from './globs.ts';

export interface ListedFile {
  readonly file: string;
  readonly status: FileStatus;
}

/** Is told of what cannot be listed or read. It has the `code` of the system error, if there was one. */
export type OnFault = (fault: Error, path: string) => void;

/** Passes over all but an outage, which would hide files that are there. */
export const throwOutage: OnFault = (fault) => {
  if (fault instanceof OutageError) throw fault;
};

/** The file itself, those under a folder, or those that a glob matches, in order of name. Links are followed. */
export async function listFiles(path: string, onFault: OnFault): Promise<ListedFile[]> {
  const system = await fileSystemOf(path);
  const inTurn = limiter(system.concurrency);

  async function listUnder(path: string, known: FileStatus | undefined, parents: string[]): Promise<ListedFile[]> {
    let folder: string;
    let entries;
    try {
      const status = known ?? (await inTurn(() => statReadable(path)));
      if (status.kind === 'file') return [{ file: path, status }];
      if (status.kind !== 'folder') throw notAFile(path);
      folder = status.id;
      // A link back to an enclosing folder leads only to files that are listed already.
      entries = parents.includes(folder) ? [] : await inTurn(() => system.list(path));
    } catch (error) {
      onFault(cannotRead(path, error), path);
      return [];
    }
    const listing = entries
      .filter(({ name }) => !name.startsWith('.') && !name.startsWith('_'))
      .sort((a, b) => (a.name < b.name ? -1 : 1))
      .map(({ name, status }) => listUnder(name ? joinPath(path, name) : `${path}/`, status, [...parents, folder]));
    return (await Promise.all(listing)).flat();
  }

  const onUnlisted = (error: unknown, folder: string): void => onFault(cannotRead(folder, error), folder);
  const roots = (await isGlob(path)) ? await expand(path, onUnlisted) : [{ path, status: undefined }];
  const listed = await Promise.all(roots.map((root) => listUnder(root.path, root.status, [])));
  // A glob may match both a folder and what is in it.
  return [...new Map(listed.flat().map((one) => [one.file, one])).values()];
}

export async function statReadable(path: string): Promise<FileStatus> {
  const status = await (await fileSystemOf(path)).stat(path).catch((error: unknown) => {
    throw cannotRead(path, error);
  });
  if (status) return status;
  throw new FileError(`Cannot read ${path}: no such file or directory`, 'ENOENT');
}

export function cannotRead(path: string, cause: unknown): Error {
  if (cause instanceof UsageError || cause instanceof OutageError) return cause;
  return new FileError(`Cannot read ${path}: ${systemReason(cause)}`, (cause as NodeJS.ErrnoException).code ?? '');
}

function notAFile(path: string): UsageError {
  return new UsageError(
    `Cannot read ${path}: it is a pipe or a device, not a file or a folder. ` +
      'Save the input to a file, or send it through socketTextStream',
  );
}
