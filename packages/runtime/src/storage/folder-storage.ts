import { fileSystemOf, type FileSystem, isRemote, joinPath, resolvePath, unlessMissing } from '@millrace/files';
import type { Hold } from './hold.ts';
import type { CheckpointStorage } from './storage.ts';

const LOCAL_READ_BYTES = 1 << 20;
const REMOTE_READ_BYTES = 8 << 20;
/** The only subfolder. */
export const STATE_FOLDER = 'state';

/** With `holdOf`, it changes nothing unless that is confirmed. */
export function folderStorage(folder: string, holdOf?: () => Hold | undefined): CheckpointStorage {
  const root = resolvePath(folder);
  const readBytes = isRemote(root) ? REMOTE_READ_BYTES : LOCAL_READ_BYTES;
  const pathOf = (name: string): string => joinPath(root, name);
  const namesIn = async (name: string): Promise<string[]> =>
    (await (await fileSystemOf(root)).list(pathOf(name))).map((entry) => entry.name);
  async function change<Result>(call: (system: FileSystem, signal?: AbortSignal) => Promise<Result>): Promise<Result> {
    return call(await fileSystemOf(root), await holdOf?.()?.confirm());
  }
  return {
    pathOf,
    async create(name) {
      const writer = await change((system) => system.create(pathOf(name)));
      return { ...writer, finish: () => change(() => writer.finish()) };
    },
    put: (name, text) => change((system, signal) => system.put(pathOf(name), text, { signal })),
    read: async (name, offset) =>
      (await fileSystemOf(root)).readRange(pathOf(name), offset, offset + readBytes).catch(unlessMissing),
    async list() {
      const [outer, inner] = await Promise.all(['', STATE_FOLDER].map(namesIn));
      return [...outer, ...inner.map((name) => `${STATE_FOLDER}/${name}`)];
    },
    delete: (name) => change((system) => system.remove(pathOf(name))),
  };
}
