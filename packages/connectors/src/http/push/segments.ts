import { open, readdir, readFile, rm, type FileHandle } from 'node:fs/promises';
import { join } from 'node:path';
import { UsageError } from '@millrace/core';
import { hasCode } from '@millrace/files';
import { decodeFrames, holdsFrame, sizeOfFrame, type Frame, type Place } from './frames.ts';

const NAME = /^([\da-f]{16})-(\d{16})-(\d+)\.journal$/;
const READ_BYTES = 2 ** 20;

/** The files of one journal. Each is named for the journal's id and the place where it starts. */
export class Segments {
  readonly folder: string;
  readonly id: string;
  /** Ascending, and never empty. */
  readonly starts: Place[];
  /** What comes before this is whole. */
  end: Place;

  constructor(folder: string, id: string, starts: Place[]) {
    this.folder = folder;
    this.id = id;
    this.starts = starts;
    this.end = starts.at(-1)!;
  }

  /** Undefined if the folder has no journal. It changes nothing, so the journal may be another job's. */
  static async find(folder: string): Promise<Segments | undefined> {
    const names = await readdir(folder).catch((error: unknown) => {
      if (hasCode(error, 'ENOENT', 'ENOTDIR')) return [];
      throw error;
    });
    const found = names.sort().flatMap((name) => (NAME.test(name) ? [NAME.exec(name)!] : []));
    if (found.length === 0) return undefined;
    const starts = found.map(([, , byte, record]) => ({ byte: Number(byte), record: Number(record) }));
    const segments = new Segments(folder, found[0][1], starts);
    await segments.findEnd();
    return segments;
  }

  pathOf({ byte, record }: Place): string {
    return join(this.folder, `${this.id}-${String(byte).padStart(16, '0')}-${record}.journal`);
  }

  /** At least one frame. `from` must be kept, and before the end. */
  async read(from: Place): Promise<Frame[]> {
    const index = this.starts.findLastIndex(({ byte }) => byte <= from.byte);
    const [start, next = this.end] = this.starts.slice(index);
    const [offset, left] = [from.byte - start.byte, next.byte - from.byte];
    const file = await open(this.pathOf(start), 'r');
    try {
      let bytes = await readPart(file, offset, Math.min(left, READ_BYTES));
      if (sizeOfFrame(bytes) > bytes.length) bytes = await readPart(file, offset, Math.min(left, sizeOfFrame(bytes)));
      const frames = decodeFrames(bytes, from.byte);
      if (frames.length === 0) throw this.damage(start, from);
      return frames;
    } finally {
      await file.close();
    }
  }

  /** Deletes the files that end at or before this byte, but never the last. */
  async trim(byte: number): Promise<void> {
    while (this.starts.length > 1 && this.starts[1].byte <= byte) await rm(this.pathOf(this.starts.shift()!));
  }

  private async findEnd(): Promise<void> {
    const start = this.end;
    const bytes = await readFile(this.pathOf(start));
    this.end = decodeFrames(bytes, start.byte).at(-1)?.next ?? start;
    if (holdsFrame(bytes.subarray(this.end.byte - start.byte), this.end.byte)) throw this.damage(start, this.end);
  }

  private damage(start: Place, at: Place): UsageError {
    return new UsageError(
      `${this.pathOf(start)} is damaged at byte ${at.byte - start.byte}, so the pushed records from number ${at.record + 1} on cannot be read`,
    );
  }
}

async function readPart(file: FileHandle, offset: number, length: number): Promise<Buffer> {
  const { buffer, bytesRead } = await file.read(Buffer.allocUnsafeSlow(length), 0, length, offset);
  return buffer.subarray(0, bytesRead);
}
