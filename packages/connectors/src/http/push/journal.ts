import { randomBytes } from 'node:crypto';
import { open, type FileHandle } from 'node:fs/promises';
import { decodeValue, encodeValue } from '@millrace/core';
import { localFiles } from '@millrace/files';
import { createOutputFolder } from '../../file/folders.ts';
import { encodeFrame, type Frame } from './frames.ts';
import { Segments } from './segments.ts';

/** One request. It keeps the bytes that were sent, so that an upgraded job reads them with its own format. */
export interface Entry {
  readonly body: Uint8Array;
  /** The start and the end of each record in it. */
  readonly bounds: readonly number[];
  readonly key: string | undefined;
}

interface Group {
  readonly entries: Entry[];
  readonly written: Promise<void>;
}

export function entriesOf({ payload }: Frame): Entry[] {
  return decodeValue(payload) as Entry[];
}

export function countOf({ bounds }: Entry): number {
  return bounds.length / 2;
}

/** Appends requests durably. Those that come while one sync is under way share the next. */
export class Journal {
  readonly segments: Segments;
  /** Settles when all that has been appended so far is written, or has failed. */
  idle: Promise<unknown> = Promise.resolve();
  private readonly segmentBytes: number;
  private group: Group | undefined;
  /** The last segment, if it is known to end where the journal does. */
  private file: FileHandle | undefined;

  private constructor(segments: Segments, segmentBytes: number) {
    this.segments = segments;
    this.segmentBytes = segmentBytes;
  }

  /** Only one process may have it open, which the lock on the job's checkpoints sees to. */
  static async open(folder: string, segmentBytes: number): Promise<Journal> {
    await createOutputFolder(folder);
    const found = await Segments.find(folder);
    const segments = found ?? new Segments(folder, randomBytes(8).toString('hex'), [{ byte: 0, record: 0 }]);
    const journal = new Journal(segments, segmentBytes);
    await journal.openLast();
    return journal;
  }

  append(entry: Entry): Promise<void> {
    const group = (this.group ??= this.nextGroup());
    group.entries.push(entry);
    return group.written;
  }

  async close(): Promise<void> {
    await this.idle;
    await this.closeFile();
  }

  private nextGroup(): Group {
    const entries: Entry[] = [];
    const written = this.idle.then(() => {
      this.group = undefined;
      return this.write(entries);
    });
    this.idle = written.catch(() => {});
    return { entries, written };
  }

  private async write(entries: readonly Entry[]): Promise<void> {
    const { segments } = this;
    const { end } = segments;
    const records = entries.reduce((sum, entry) => sum + countOf(entry), 0);
    const frame = encodeFrame(end, encodeValue(entries, 'The pushed records'), records);
    try {
      const file = await this.fileWithRoom();
      await file.appendFile(frame);
      await file.datasync();
    } catch (error) {
      // The requests are refused, so none of them should turn up after a crash.
      await this.closeFile();
      await this.openLast().catch(() => {});
      throw error;
    }
    segments.end = { byte: end.byte + frame.length, record: end.record + records };
  }

  private async fileWithRoom(): Promise<FileHandle> {
    const { starts, end } = this.segments;
    const file = this.file ?? (await this.openLast());
    if (end.byte - starts.at(-1)!.byte < this.segmentBytes) return file;
    await this.closeFile();
    starts.push(end);
    return this.openLast();
  }

  /** Cuts off a torn end, and syncs what a process that was killed had only written. */
  private async openLast(): Promise<FileHandle> {
    const { segments } = this;
    const start = segments.starts.at(-1)!;
    const file = await open(segments.pathOf(start), 'a');
    try {
      await file.truncate(segments.end.byte - start.byte);
      await file.sync();
      await localFiles.syncFolder(segments.folder);
    } catch (error) {
      await file.close();
      throw error;
    }
    return (this.file = file);
  }

  private async closeFile(): Promise<void> {
    const { file } = this;
    this.file = undefined;
    await file?.close().catch(() => {});
  }
}
