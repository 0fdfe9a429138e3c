import { access, constants } from 'node:fs/promises';
import { UsageError } from '@millrace/core';
import { FileError, fileSystemOf, hasCode, isRemote, systemReason } from '@millrace/files';

export async function createOutputFolder(folder: string): Promise<void> {
  try {
    await (await fileSystemOf(folder)).makeFolder(folder);
    if (!isRemote(folder)) await access(folder, constants.W_OK);
  } catch (error) {
    if (hasCode(error, 'EEXIST'))
      throw new UsageError(
        `fileSink writes files into a folder, and ${folder} is a file. For a single file, see oneFile`,
      );
    throw cannotWrite(folder, error);
  }
}

/** Trying again would not help with these. */
export function cannotWrite(folder: string, error: unknown): unknown {
  const isLasting = hasCode(error, 'EACCES', 'EPERM', 'EROFS', 'ENOTDIR', 'ENOENT', 'ENAMETOOLONG', 'EEXIST');
  if (!isLasting || error instanceof FileError) return error;
  return new UsageError(`Cannot write to ${folder}: ${systemReason(error)}`);
}
