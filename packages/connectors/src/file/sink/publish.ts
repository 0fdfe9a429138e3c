// Makes prepared files visible. Each step may be repeated after a crash.

import { basename } from 'node:path';
import { fileSystemOf, hasCode, isRemote, joinPath, lost, parentOf, type Sealed } from '@millrace/files';
import { cannotWrite } from '../folders.ts';
import { HIDDEN_PREFIX, isPartOf, isUncommitted } from './part-names.ts';

/** A file that waits unseen. */
export interface PreparedPart extends Sealed {
  /** Milliseconds since 1970. */
  readonly time: number;
}

/**
 * A file that was still open is cut where it was prepared. `warnIfGone` is for one that an earlier process prepared:
 * that may have revealed it, and whoever reads the folder may have taken it away since.
 */
export async function reveal(part: Sealed, warnIfGone?: (message: string) => void): Promise<void> {
  const { hidden, target, bytes } = part;
  const system = await fileSystemOf(target);
  const wasWaiting = await system.publish(part).catch((error: unknown) => {
    throw cannotWrite(parentOf(target), error);
  });
  const size = wasWaiting ? bytes : (await system.stat(target))?.size;
  if (size === undefined) {
    const [gone, ifGone] = system.isObjectStore
      ? [`the upload of ${target} was aborted`, 'its upload was aborted']
      : [`${hidden} was removed`, 'hidden files were removed from that folder'];
    if (!warnIfGone) throw lost(`${gone} before it could be committed`);
    return warnIfGone(
      `${target} is not there. That is fine if it was moved or deleted after it appeared; ` +
        `but if ${ifGone} while the job was down, its records are lost.`,
    );
  }
  if (size < bytes) throw lost(`${target} has ${size} bytes, and ${bytes} were written to it`);
  await system.syncFolder?.(parentOf(target));
}

export async function removeUncommitted(folder: string, owner: string): Promise<void> {
  const system = await fileSystemOf(folder);
  const entries = await system.list(folder, { prefix: HIDDEN_PREFIX }).catch((error: unknown) => {
    // Opening a writer says what is wrong with the path.
    if (hasCode(error, 'EACCES') && !isRemote(folder)) return [];
    throw error;
  });
  await system.abortUploads?.(`${folder}/`, (file) => isPartOf(basename(file), owner));
  for (const { name } of entries) if (isUncommitted(name, owner)) await system.removeAll(joinPath(folder, name));
}
