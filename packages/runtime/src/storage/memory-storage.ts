import type { CheckpointStorage } from './storage.ts';

const READ_BYTES = 1 << 20;

/** Enough to restart within one process. */
export function memoryStorage(): CheckpointStorage {
  const files = new Map<string, Buffer>();
  const done = Promise.resolve();
  return {
    pathOf: () => null,
    create(name) {
      const parts: Uint8Array[] = [];
      return Promise.resolve({
        write: (bytes) => (parts.push(bytes), done),
        finish: () => (files.set(name, Buffer.concat(parts)), done),
        abandon: () => done,
      });
    },
    put: (name, text) => (files.set(name, Buffer.from(text)), done),
    read(name, offset) {
      const bytes = files.get(name)?.subarray(offset, offset + READ_BYTES);
      // A copy, or a message to a worker would carry the whole file with it.
      return Promise.resolve(bytes && new Uint8Array(bytes));
    },
    list: () => Promise.resolve([...files.keys()]),
    delete: (name) => (files.delete(name), done),
  };
}
