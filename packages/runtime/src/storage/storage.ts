import type { FileWriter } from '@millrace/files';

/** Where checkpoints lie: files by name, in a folder of any file system or in memory. */
export interface CheckpointStorage {
  /** How a user refers to a file; null if it does not outlast the process. */
  pathOf(name: string): string | null;
  create(name: string): Promise<FileWriter>;
  /** Stores a file durably, replacing any of that name. After a crash it is there whole or not at all. */
  put(name: string, text: string): Promise<void>;
  /** Some of a file's bytes from `offset`, in a buffer of their own; none at its end; undefined if there is no file. */
  read(name: string, offset: number): Promise<Uint8Array | undefined>;
  list(): Promise<string[]>;
  delete(name: string): Promise<void>;
}

/** A file's bytes in chunks. `readAt` gives those from an offset, and none at the end. */
export async function* chunksOf(readAt: (offset: number) => Promise<Uint8Array>): AsyncGenerator<Uint8Array> {
  let next = readAt(0);
  for (let offset = 0, chunk; (chunk = await next).length > 0;) {
    // It is read while this one is used. If nobody comes back for it, its error does not matter.
    (next = readAt((offset += chunk.length))).catch(() => {});
    yield chunk;
  }
}

export async function readText(storage: CheckpointStorage, name: string): Promise<string | undefined> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of chunksOf(async (offset) => (await storage.read(name, offset)) ?? new Uint8Array())) {
    chunks.push(chunk);
  }
  return chunks.length > 0 || (await storage.read(name, 0)) ? Buffer.concat(chunks).toString() : undefined;
}
