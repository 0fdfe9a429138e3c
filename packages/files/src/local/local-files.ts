import { randomUUID } from 'node:crypto';
import { accessSync, constants, readdirSync, realpathSync, statSync, type Stats } from 'node:fs';
import { chmod, mkdir, open, readdir, rename, rm, rmdir, stat, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { FileError, hasCode, unlessMissing } from '../errors.ts';
import { type FileStatus, type FileSystem, isInRange } from '../file-system.ts';
import { publishByRenaming } from '../publish-by-renaming.ts';
import { claimName, localDraft, localRenaming } from './local-drafts.ts';
import { readChunks, readRange } from './read-chunks.ts';

const OWNER_ALONE = 0o700;
const STICKY = 0o1000;

export const localFiles = {
  isObjectStore: false,
  concurrency: 1,
  stat: (path) =>
    atOnce(() => {
      accessSync(path, constants.R_OK);
      return statusOf(path, statSync(path));
    }).catch(unlessMissing),
  async list(folder, range = {}) {
    const names = (await atOnce(() => readdirSync(folder)).catch(unlessMissing)) ?? [];
    return names.filter((name) => isInRange(name, range)).map((name) => ({ name }));
  },
  read: readChunks,
  readRange: (file, start, end) => atOnce(() => readRange(file, start, end)),
  async put(file, content, { isNew } = {}) {
    const hidden = `${file}${isNew ? `.${randomUUID()}` : ''}.draft`;
    try {
      await writeFile(hidden, content, { flush: true });
      if (!isNew) await rename(hidden, file);
      else if (!claimName({ hidden, target: file })) throw new FileError(`${file} exists`, 'EEXIST');
    } catch (error) {
      await rm(hidden, { force: true }).catch(() => {});
      throw error;
    }
    await syncFolder(dirname(file));
  },
  async create(file) {
    await makeFolder(dirname(file));
    const handle = await open(file, 'w');
    return {
      write: (bytes) => handle.writeFile(bytes),
      async finish() {
        await handle.sync();
        await handle.close();
        await syncFolder(dirname(file));
      },
      abandon: () => handle.close().catch(() => {}),
    };
  },
  draft: localDraft,
  publish: (sealed): Promise<boolean> => publishByRenaming(localFiles, localRenaming, sealed),
  async makeFolder(folder, { isPrivate } = {}) {
    await makeFolder(folder);
    if (isPrivate) await closeIfEmpty(folder);
  },
  syncFolder,
  remove: (file) => rm(file, { force: true }),
  removeAll: (path) => rm(path, { recursive: true, force: true }),
  removeIfEmpty: (folder) =>
    rmdir(folder).catch((error: unknown) => (hasCode(error, 'ENOTEMPTY') ? undefined : unlessMissing(error))),
} satisfies FileSystem;

export function statusOf(path: string, stats: Stats): FileStatus {
  const kind = stats.isFile() ? 'file' : stats.isDirectory() ? 'folder' : 'other';
  const id = kind === 'folder' ? realpathSync(path) : identityOf(stats);
  const { size, mtimeMs: writeTime, ctimeMs: changeTime, birthtimeMs: birthTime } = stats;
  return { kind, id, size, writeTime, changeTime, birthTime };
}

/** An inode's number alone is soon given to another file. */
export function identityOf({ ino, birthtimeMs }: Stats): string {
  return `${ino} ${birthtimeMs}`;
}

/** For a call that takes less time than handing it to the thread pool would. */
function atOnce<Result>(call: () => Result): Promise<Result> {
  return new Promise((resolve) => resolve(call()));
}

async function syncFolder(folder: string): Promise<void> {
  // Windows cannot sync a folder.
  if (process.platform === 'win32') return;
  const handle = await open(folder, 'r');
  await handle.sync().finally(() => handle.close());
}

async function makeFolder(folder: string): Promise<void> {
  const outermost = await mkdir(folder, { recursive: true });
  for (let made = folder; outermost && made.length >= outermost.length; made = dirname(made)) {
    await syncFolder(dirname(made));
  }
}

/** A folder with files in it may have other uses, and one that is another user's, or everybody's, is not ours to close. */
async function closeIfEmpty(folder: string): Promise<void> {
  if ((await stat(folder)).mode & STICKY || (await readdir(folder)).length > 0) return;
  await chmod(folder, OWNER_ALONE).catch((error: unknown) => {
    // Some mounts have no modes.
    if (!hasCode(error, 'EPERM', 'EACCES', 'ENOTSUP', 'ENOSYS')) throw error;
  });
}
