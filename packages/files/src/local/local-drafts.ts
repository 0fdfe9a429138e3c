import { closeSync, existsSync, linkSync, openSync, renameSync, statSync, unlinkSync } from 'node:fs';
import { constants, open } from 'node:fs/promises';
import { hasCode, inTheWay, lost } from '../errors.ts';
import type { Draft, DraftNames, Sealed } from '../file-system.ts';
import type { Renaming } from '../publish-by-renaming.ts';

/** Unlike 'a', it does not make the file anew if someone has removed it. */
const APPEND_ONLY = constants.O_WRONLY | constants.O_APPEND;

/** It holds no file descriptor between calls, so there may be many. */
export function localDraft({ hidden, target }: DraftNames): Draft {
  let written: number | undefined;
  let synced: number | undefined;

  async function append(bytes: Uint8Array, isDurable: boolean): Promise<void> {
    const handle = await open(hidden, written === undefined ? 'wx' : APPEND_ONLY).catch((error: unknown) => {
      throw written !== undefined && hasCode(error, 'ENOENT') ? lost(`${hidden} was removed`) : error;
    });
    try {
      await handle.writeFile(bytes);
      written = (written ?? 0) + bytes.length;
      if (!isDurable) return;
      await handle.sync();
      synced = written;
    } finally {
      await handle.close();
    }
  }

  const sealed = (): Sealed => ({ hidden, target, bytes: written! });
  return {
    write: (bytes) => append(bytes, false),
    async pause() {
      if (synced !== (written ?? -1)) await append(new Uint8Array(), true);
      return sealed();
    },
    end: (last) => append(last, true).then(sealed),
  };
}

export const localRenaming: Renaming = {
  async cut(file, bytes, ending) {
    const handle = await open(file, 'a');
    try {
      await handle.truncate(bytes);
      await handle.writeFile(ending);
      await handle.sync();
    } finally {
      await handle.close();
    }
  },
  rename(sealed) {
    if (sealed.isContested ? !claimName(sealed) : existsSync(sealed.target)) throw inTheWay(sealed);
    // With a link, a crash would leave two names, and so show a file that is taken away twice.
    if (!sealed.isContested) renameSync(sealed.hidden, sealed.target);
  },
};

/** False if the name is taken. A rename would replace whatever has it by then, and a link does not. */
export function claimName({ hidden, target }: DraftNames): boolean {
  try {
    try {
      linkSync(hidden, target);
    } catch (error) {
      if (!hasCode(error, 'EPERM', 'ENOTSUP', 'ENOSYS')) throw error;
      // This file system has no links, so the name is claimed first.
      closeSync(openSync(target, 'wx'));
      renameSync(hidden, target);
      return true;
    }
  } catch (error) {
    if (!hasCode(error, 'EEXIST')) throw error;
    const isLinked = statSync(target, { throwIfNoEntry: false })?.ino === statSync(hidden).ino;
    if (!isLinked) return false;
  }
  unlinkSync(hidden);
  return true;
}
