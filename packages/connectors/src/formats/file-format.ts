// The side of a format for files. It knows nothing of where a file is kept, of compression, or of files that change.

import type { Batch, Position } from '@millrace/core';

/** The bytes of one file, after decompression. Text is UTF-8 here, whatever the file holds, and may start with a BOM. */
export interface Input {
  /** For errors, as in "Line 3 of /data/input.csv". */
  readonly name: string;
  /** The most that one record may take. */
  readonly maxRecordBytes: number;
  /**
   * The bytes from `start` up to `end` or the end of the file, cut anywhere. Each chunk is overwritten by the next.
   * An empty one means that more may take a while, as in a log that is followed.
   */
  chunks(start: number, end?: number): AsyncIterable<Buffer>;
  /** Absent where reaching an offset means reading all before it, or the size is not known: gzip, a growing file. */
  readonly seekable?: Seekable;
}

export interface Seekable {
  readonly size: number;
  /** A buffer of the caller's own. It is shorter than asked only at the end of the file. */
  read(start: number, end: number): Promise<Buffer>;
}

/** A piece of a file that is read on its own. It is plain data, and may carry more, such as the file's header. */
export interface Part {
  readonly start: number;
  /** `Infinity` reads on to wherever the file ends by then. */
  readonly end: number;
}

/** Where an encoder puts a file's bytes. A string stands for its UTF-8. Bytes are kept, so they must not be reused. */
export type Output = (data: string | Uint8Array) => void;

/** Writes one file: its header, records and trailer. No call comes while the promise of another is pending. */
export interface Encoder<T> {
  /** It neither keeps nor changes the record. If it throws, it has written nothing of it, and may be given the next. */
  write(record: T): void | Promise<void>;
  /**
   * Only if a file that is cut here can be made whole: writes all that is held back, and gives the trailer that would
   * end the file now, or ''. More records may follow. Without it, every checkpoint ends the file.
   */
  pause?(): string | Uint8Array | Promise<string | Uint8Array>;
  /** Writes all that is held back, and the trailer. There may have been no record. */
  end(): void | Promise<void>;
}

export interface FileFormat<T, FilePart extends Part = Part, Cursor = unknown> {
  /** What the names of written files end with, such as `.jsonl`. */
  readonly extension: string;
  /** Whether files are text, to which an encoding applies. */
  readonly isText: boolean;
  /** Whether two files, joined byte for byte, are a file with the records of both. */
  readonly isConcatenable?: boolean;
  /**
   * Cuts a large file into at most `count` parts, in order. Called on the coordinator, with a `count` of 2 or more.
   * Giving none has the file read whole, as small ones and streams always are.
   */
  divide?(input: Input & { readonly seekable: Seekable }, count: number): Promise<readonly FilePart[]>;
  /**
   * The records of a part, or of the whole file without one, from the `next` of an earlier batch or from the start.
   * A bad record is an `Unreadable`; what spoils the rest is a `RecordFault`, or a `UsageError` with `input.name`.
   * Either every batch has `offsets`, or none has. A record keeps no hold on a chunk.
   */
  read(input: Input, part: FilePart | undefined, cursor: Cursor | undefined): AsyncIterable<Batch<T, Cursor>>;
  /** How much of a part or file lies before a cursor, from 0 to 1. Without it, the `chunks` that were read tell. */
  shareRead?(part: FilePart | undefined, cursor: Cursor): number;
  /**
   * Where a record is by its offset, as `{ line }` or `{ row }`, from 1. It may be asked on any thread.
   * `linesBefore` counts the lines before a byte at which one starts.
   */
  locate(part: FilePart | undefined, offset: number, linesBefore: (byte: number) => number): Position;
  encoder(output: Output): Encoder<T> | Promise<Encoder<T>>;
}

/** Thrown by `read` for a fault that spoils the rest of the file. The connector names the place by `locate`. */
export class RecordFault extends Error {
  readonly offset: number;

  /** `fault` goes on from "Line 3 of input.csv", as in "opens a quote that never closes". */
  constructor(fault: string, offset: number) {
    super(fault);
    this.offset = offset;
  }
}
