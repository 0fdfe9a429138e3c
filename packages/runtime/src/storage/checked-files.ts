// Everything stored has a checksum, and is checked before any of it is used.

import { crc32 } from 'node:zlib';
import { UsageError } from '@millrace/core';
import type { FileWriter } from '@millrace/files';
import { FORMAT_VERSION, type StoredFile } from './manifest.ts';
import { type CheckpointStorage, chunksOf, readText } from './storage.ts';

/** A stored file is missing, or is not what was written. */
export class DamagedFileError extends UsageError {
  constructor(storage: CheckpointStorage, name: string, fault: string) {
    super(`Nothing was restored, because ${storage.pathOf(name) ?? name} ${fault}`);
  }
}

export function putDocument(storage: CheckpointStorage, name: string, content: unknown): Promise<void> {
  const json = JSON.stringify(content);
  return storage.put(name, `{"format":${FORMAT_VERSION},"crc32":${crc32(json)},"content":${json}}\n`);
}

/** Undefined if there is no such file. */
export async function readDocument<T>(storage: CheckpointStorage, name: string): Promise<T | undefined> {
  const text = await readText(storage, name);
  if (text === undefined) return undefined;
  let document: { format?: unknown; crc32?: unknown; content?: T } | null;
  try {
    document = JSON.parse(text) as typeof document;
  } catch {
    throw new DamagedFileError(storage, name, 'is damaged: it is not JSON');
  }
  if (typeof document?.format === 'number' && document.format > FORMAT_VERSION) {
    throw new UsageError(
      `${storage.pathOf(name)} has format version ${document.format}, and this millrace reads up to ${FORMAT_VERSION}. ` +
        'Use the release that wrote it, or a later one',
    );
  }
  if (document?.format !== FORMAT_VERSION || document.crc32 !== crc32(JSON.stringify(document.content ?? null))) {
    throw new DamagedFileError(storage, name, 'is damaged: its checksum is wrong');
  }
  return document.content;
}

/** A file's bytes. Throws, at the latest after the last of them, if they are not those that were written. */
export async function* checkedChunks(storage: CheckpointStorage, file: StoredFile): AsyncGenerator<Uint8Array, void> {
  let bytes = 0;
  let checksum = 0;
  for await (const chunk of chunksOf((offset) => readAt(storage, file.name, offset))) {
    bytes += chunk.length;
    checksum = crc32(chunk, checksum);
    yield chunk;
  }
  if (bytes !== file.bytes) {
    throw new DamagedFileError(storage, file.name, `is damaged: it has ${bytes} bytes, not ${file.bytes}`);
  }
  if (checksum !== file.crc32) throw new DamagedFileError(storage, file.name, 'is damaged: its checksum is wrong');
}

export async function readAt(storage: CheckpointStorage, name: string, offset: number): Promise<Uint8Array> {
  const chunk = await storage.read(name, offset);
  if (!chunk) throw new DamagedFileError(storage, name, 'is missing');
  return chunk;
}

/** Writes one state file. Calls take effect in their order, and after one has failed, so do all later ones. */
export class StateFileWriter {
  private readonly file: { name: string; bytes: number; crc32: number; checkpointId: number };
  private readonly writer: Promise<FileWriter>;
  private lastCall: Promise<unknown>;

  constructor(storage: CheckpointStorage, name: string, checkpointId: number) {
    this.file = { name, bytes: 0, crc32: 0, checkpointId };
    this.lastCall = this.writer = storage.create(name);
  }

  write(bytes: Uint8Array): Promise<void> {
    this.file.bytes += bytes.length;
    this.file.crc32 = crc32(bytes, this.file.crc32);
    return this.inTurn((writer) => writer.write(bytes));
  }

  async finish(): Promise<StoredFile> {
    await this.inTurn((writer) => writer.finish());
    return this.file;
  }

  async abandon(): Promise<void> {
    await this.lastCall.catch(() => {});
    await this.writer.then((writer) => writer.abandon()).catch(() => {});
  }

  private inTurn(call: (writer: FileWriter) => Promise<void>): Promise<void> {
    const done = this.lastCall.then(() => this.writer).then(call);
    this.lastCall = done;
    return done;
  }
}
