import { setTimeout as sleep } from 'node:timers/promises';
import { identityOf } from '@millrace/files';
import { CR, LF } from '../../lines/line-ends.ts';
import { MoreToCome } from '../file-input.ts';
import type { Polling } from '../source-options.ts';
import type { LogFile } from './log-file.ts';
import type { Log } from './log.ts';
import { advance, holds, type Place } from './place.ts';

const NOTHING = Buffer.alloc(0);
const CHUNK_BYTES = 64 * 1024;

export interface Tailing extends Polling {
  readonly log: Log;
  readonly signal: AbortSignal;
  /** Whether a line that truncation has cut can be joined with its rest in the next file. */
  readonly joinsLines: boolean;
}

/** The text that a log gets between two rotations, in whichever file that is by now. */
export class Tail {
  place: Place;
  /** Undefined once no file holds the text. */
  file: LogFile | undefined;
  /** The start of a line that goes on in the next file. */
  cutLine: Uint8Array = NOTHING;
  readonly #tailing: Tailing;
  readonly #carried: Uint8Array;

  /** `carried` is the `cutLine` of the one before. */
  constructor(tailing: Tailing, file: LogFile | undefined, place: Place, carried: Uint8Array) {
    this.#tailing = tailing;
    this.file = file;
    this.place = place;
    this.#carried = carried;
  }

  /** Ends when the writer has moved on to another file. */
  async *chunks(start: number): AsyncGenerator<Buffer> {
    const carried = this.#carried;
    if (start < carried.length) yield Buffer.from(carried.subarray(start));
    let position = Math.max(0, start - carried.length);
    for await (const chunk of this.#fileChunks(position)) {
      this.place = advance(this.place, chunk, position);
      position += chunk.length;
      yield chunk;
    }
    yield NOTHING;
    this.cutLine = this.#findCutLine();
    if (!this.file || this.cutLine.length > 0) throw new MoreToCome();
  }

  async *#fileChunks(position: number): AsyncGenerator<Buffer> {
    const { log, everyMs, signal } = this.#tailing;
    let isLastLook = false;
    let idleSince: number | undefined;
    while (this.file && !this.file.isGzip) {
      const chunk = await this.file.read(position, position + CHUNK_BYTES);
      // Checked after the read, so that the chunk is sure to be from before any truncation.
      if (!(await holds(this.file, this.place))) {
        this.close();
        this.file = await log.reopen(this.place);
        if (this.file && !this.file.isGzip && !(await holds(this.file, this.place))) break;
      } else if (chunk.length > 0) {
        position += chunk.length;
        isLastLook = false;
        idleSince = undefined;
        yield chunk;
      } else if (isLastLook) {
        if (!(await this.#moveToReplacement(this.file))) return;
        isLastLook = false;
      } else {
        if (idleSince === undefined) yield NOTHING;
        isLastLook = await this.#isLeft(this.file, (idleSince ??= performance.now()));
        if (!isLastLook) await sleep(everyMs, undefined, { signal });
      }
    }
    // Neither a compressed file nor an earlier copy grows.
    if (this.file) yield* this.file.chunks(position);
  }

  close(): void {
    this.file?.close();
    this.file = undefined;
  }

  /** A writer goes on with a renamed file until it is told, and one of several may be told late. */
  async #isLeft(file: LogFile, idleSince: number): Promise<boolean> {
    const { log, quietMs } = this.#tailing;
    const { ino, mtimeMs } = file.stats();
    if (log.live()?.ino === ino) return false;
    return Math.max(performance.now() - idleSince, Date.now() - mtimeMs) >= quietMs && log.hasFileAfter(file);
  }

  /** An editor or rsync puts a new file with the same text in the log's place. That is no rotation. */
  async #moveToReplacement(file: LogFile): Promise<boolean> {
    const { log } = this.#tailing;
    const found = file.stats().nlink === 0 ? await log.reopen(this.place) : undefined;
    const isReplacement = found?.name === log.path;
    (isReplacement ? file : found)?.close();
    if (isReplacement) this.file = found;
    return isReplacement;
  }

  /** Only where the log was copied and truncated, since its writer knows nothing of that. */
  #findCutLine(): Uint8Array {
    const { id, tail, length } = this.place;
    const { log, joinsLines } = this.#tailing;
    if (!joinsLines || !this.file || log.live()?.id !== id || identityOf(this.file.stats()) === id) return NOTHING;
    const start = Math.max(tail.lastIndexOf(LF), tail.lastIndexOf(CR)) + 1;
    if (start > 0) return tail.subarray(start);
    return tail.length === length ? Buffer.concat([this.#carried, tail]) : NOTHING;
  }
}
