import { open, readdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { makeFolder, syncPath, unlessMissing } from './files.ts';
import type { CheckpointStorage } from './storage.ts';

const READ_BYTES = 1 << 20;
/** The only subfolder. */
export const STATE_FOLDER = 'state';

export function folderStorage(folder: string): CheckpointStorage {
  const root = resolve(folder);
  const pathOf = (name: string): string => join(root, name);
  const namesIn = async (folder: string): Promise<string[]> => (await readdir(folder).catch(unlessMissing)) ?? [];
  return {
    pathOf,
    async create(name) {
      const path = pathOf(name);
      await makeFolder(dirname(path));
      const file = await open(path, 'w');
      return {
        write: (bytes) => file.writeFile(bytes),
        async finish() {
          await file.sync();
          await file.close();
          await syncPath(dirname(path));
        },
        abandon: () => file.close().catch(() => {}),
      };
    },
    async put(name, text) {
      const draft = pathOf(`${name}.draft`);
      try {
        await writeFile(draft, text, { flush: true });
        await rename(draft, pathOf(name));
      } catch (error) {
        await rm(draft, { force: true }).catch(() => {});
        throw error;
      }
      await syncPath(root);
    },
    async read(name, offset) {
      const file = await open(pathOf(name)).catch(unlessMissing);
      if (!file) return undefined;
      try {
        const length = Math.max(0, Math.min(READ_BYTES, (await file.stat()).size - offset));
        const { buffer, bytesRead } = await file.read(Buffer.allocUnsafeSlow(length), 0, length, offset);
        return buffer.subarray(0, bytesRead);
      } finally {
        await file.close();
      }
    },
    list: async () => [
      ...(await namesIn(root)),
      ...(await namesIn(pathOf(STATE_FOLDER))).map((name) => `${STATE_FOLDER}/${name}`),
    ],
    delete: (name) => rm(pathOf(name), { force: true }),
  };
}
