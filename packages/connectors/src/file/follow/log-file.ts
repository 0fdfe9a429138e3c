import { closeSync, fstatSync, openSync, readSync, type Stats } from 'node:fs';
import { hasCode } from '@millrace/files';
import { slice } from '../file-input.ts';
import { gunzip, isGzip } from '../gunzip.ts';
import { cannotRead } from '../list-files.ts';

const CHUNK_BYTES = 64 * 1024;

/**
 * One file of a log, held open so that it may be renamed or removed. Offsets are those of its text: after gunzip, and
 * after the zeros that fill the start of a file which was truncated under a writer that keeps its place.
 */
export class LogFile {
  readonly name: string;
  readonly isGzip: boolean;
  readonly #descriptor: number;
  #zeros = 0;

  /** Undefined if it is not there, or has no text yet. */
  static async open(name: string): Promise<LogFile | undefined> {
    let file: LogFile | undefined;
    try {
      file = new LogFile(name);
      if (await file.#findText()) return file;
    } catch (error) {
      file?.close();
      if (hasCode(error, 'ENOENT')) return undefined;
      throw hasCode(error, 'EACCES') ? cannotRead(name, error) : error;
    }
    return void file.close();
  }

  private constructor(name: string) {
    this.name = name;
    this.#descriptor = openSync(name, 'r');
    this.isGzip = isGzip('', this.#stored(0, 3));
  }

  stats(): Stats {
    return fstatSync(this.#descriptor);
  }

  /** Up to where it ends for now. Each is the caller's own. */
  async *chunks(start: number, end = Infinity): AsyncGenerator<Buffer> {
    const [from, to] = [this.#zeros + start, this.#zeros + end];
    yield* this.isGzip
      ? slice(gunzip(this.#storedChunks(0, Infinity), this.name), from, to)
      : this.#storedChunks(from, to);
  }

  async read(start: number, end: number): Promise<Buffer> {
    const chunks: Buffer[] = [];
    for await (const chunk of this.chunks(start, end)) chunks.push(chunk);
    return Buffer.concat(chunks);
  }

  close(): void {
    closeSync(this.#descriptor);
  }

  async #findText(): Promise<boolean> {
    let zeros = 0;
    for await (const chunk of this.chunks(0)) {
      const first = chunk.findIndex((byte) => byte !== 0);
      zeros += first < 0 ? chunk.length : first;
      // A single zero is half of a UTF-16 character.
      this.#zeros = zeros > 1 ? zeros : 0;
      if (first >= 0) return true;
    }
    return false;
  }

  // eslint-disable-next-line @typescript-eslint/require-await
  async *#storedChunks(start: number, end: number): AsyncGenerator<Buffer> {
    for (let position = start; position < end;) {
      const chunk = this.#stored(position, Math.min(CHUNK_BYTES, end - position));
      if (chunk.length === 0) return;
      position += chunk.length;
      yield chunk;
    }
  }

  #stored(position: number, length: number): Buffer {
    const bytes = Buffer.allocUnsafe(length);
    return bytes.subarray(0, readSync(this.#descriptor, bytes, 0, length, position));
  }
}
