import {
  type Draft,
  type DraftNames,
  type FileSystem,
  type Sealed,
  type SharedMemory,
  systemReason,
} from '@millrace/files';
import type { Output } from '../../formats/file-format.ts';
import { GzipPieces } from './gzip-pieces.ts';

/** Short strings are joined up to this length before they are turned into bytes. */
const JOINED_CHARACTERS = 16 * 1024;

type InTurn = <Result>(step: () => Promise<Result>) => Promise<Result>;

/** Does the work of several files in a few queues: on a local disk in one, so that they need one file descriptor. */
export class Disk {
  /** About how much its files hold in memory before they are drained. */
  heldBytes = 0;
  readonly #system: FileSystem;
  readonly #path: string;
  readonly #memory: SharedMemory = { bytes: 0 };
  readonly #queues: Promise<unknown>[];
  #drafts = 0;

  /** `path` is the folder, or what errors are to name. */
  constructor(system: FileSystem, path: string) {
    this.#system = system;
    this.#path = path;
    this.#queues = Array.from({ length: system.concurrency }, () => Promise.resolve());
  }

  /** After a step has failed, every later one does, so a file with a gap in it is never prepared. */
  begin(names: DraftNames): { draft: Draft; inTurn: InTurn } {
    const queue = this.#drafts++ % this.#queues.length;
    return { draft: this.#system.draft(names, this.#memory), inTurn: (step) => this.#inTurn(queue, step) };
  }

  syncFolder(): Promise<void> {
    return this.#inTurn(0, async () => this.#system.syncFolder?.(this.#path));
  }

  async idle(): Promise<void> {
    await Promise.allSettled(this.#queues);
  }

  #inTurn<Result>(queue: number, step: () => Promise<Result>): Promise<Result> {
    const result = this.#queues[queue].then(() =>
      step().catch((cause: unknown) => {
        if ((cause as NodeJS.ErrnoException).errno === undefined) throw cause;
        throw new Error(`Cannot write to ${this.#path}: ${systemReason(cause)}`, { cause });
      }),
    );
    this.#queues[queue] = result;
    return result;
  }
}

/** The bytes of a new file. They are held in memory until `drain`. */
export class OutputFile {
  /** About how many it has been given, and how many of those it holds. */
  size = 0;
  heldBytes = 0;
  readonly #draft: Draft;
  readonly #inTurn: InTurn;
  readonly #disk: Disk;
  readonly #gzip: GzipPieces | undefined;
  #held: Uint8Array[] = [];
  #text = '';

  constructor(names: DraftNames, isGzip: boolean, disk: Disk) {
    ({ draft: this.#draft, inTurn: this.#inTurn } = disk.begin(names));
    this.#disk = disk;
    this.#gzip = isGzip ? new GzipPieces() : undefined;
  }

  readonly output: Output = (data) => {
    this.#count(data.length);
    if (typeof data === 'string') {
      this.#text += data;
      if (this.#text.length >= JOINED_CHARACTERS) this.#settleText();
    } else {
      this.#settleText();
      this.#held.push(data);
    }
  };

  drain(): Promise<void> {
    this.#settleText();
    const bytes = Buffer.concat(this.#held);
    this.#held = [];
    this.#disk.heldBytes -= this.heldBytes;
    this.heldBytes = 0;
    return this.#inTurn(async () => {
      if (bytes.length > 0) await this.#draft.write(this.#gzip ? await this.#gzip.compress(bytes) : bytes);
    });
  }

  /** Makes all so far durable, with the bytes that would end the file there after `trailer`. */
  async pause(trailer: string | Uint8Array): Promise<Sealed> {
    await this.drain();
    return { ...(await this.#inTurn(() => this.#draft.pause())), ending: this.#ending(trailer) };
  }

  /** Makes it whole and durable. */
  async end(): Promise<Sealed> {
    await this.drain();
    return this.#inTurn(() => this.#draft.end(this.#ending('')));
  }

  #ending(trailer: string | Uint8Array): Buffer {
    return this.#gzip?.ending(Buffer.from(trailer)) ?? Buffer.from(trailer);
  }

  #count(bytes: number): void {
    this.size += bytes;
    this.heldBytes += bytes;
    this.#disk.heldBytes += bytes;
  }

  #settleText(): void {
    if (this.#text === '') return;
    const bytes = Buffer.from(this.#text);
    this.#count(bytes.length - this.#text.length);
    this.#held.push(bytes);
    this.#text = '';
  }
}
