// A draft is a multipart upload to its target, and publishing completes that. What is too little for a part, and must
// be durable or make room, is stored in segments: numbered objects under the hidden name. They stay until the draft
// is published, so that it can be ended as it was at any checkpoint.

import { createHash } from 'node:crypto';
import { hasCode, inTheWay } from '../errors.ts';
import type { Draft, DraftNames, Sealed, SharedMemory } from '../file-system.ts';
import { limiter } from '../limiter.ts';
import { HeldBytes } from '../remote/held-bytes.ts';
import { CONCURRENT_REQUESTS } from '../remote/requests.ts';
import type { Objects } from './objects.ts';
import { type StoredUpload, Upload } from './upload.ts';

/** The metadata by which a repeated commit knows its own object. */
const ORIGIN = 'millrace-draft';

interface SealedUpload extends Sealed {
  readonly upload: StoredUpload;
  /** Those from `first` up to `end` hold what follows the parts. */
  readonly segments: { readonly first: number; readonly end: number };
}

export class S3Draft implements Draft {
  readonly #objects: Objects;
  readonly #names: DraftNames;
  /** The end of the next part. Its first `#saved` bytes are in segments too. */
  readonly #held: HeldBytes;
  #saved = 0;
  /** The start of the next part, which is only in segments: those before `#heldFrom`. */
  #spilled = 0;
  #heldFrom = 0;
  #segments = { first: 0, end: 0 };
  #upload: Upload | undefined;
  #bytes = 0;

  constructor(objects: Objects, { hidden, target }: DraftNames, memory: SharedMemory) {
    this.#objects = objects;
    this.#names = { hidden, target };
    this.#held = new HeldBytes(memory);
  }

  async write(bytes: Uint8Array): Promise<void> {
    this.#bytes += bytes.length;
    for (let room; bytes.length >= (room = Upload.partBytes(this.#upload) - this.#spilled - this.#held.length);) {
      this.#held.add(bytes.subarray(0, room));
      bytes = bytes.subarray(room);
      await this.#sendPart();
    }
    this.#held.add(bytes);
    if (!this.#held.isCrowded) return;
    await this.#saveSegment();
    this.#spilled += this.#held.take().length;
    [this.#saved, this.#heldFrom] = [0, this.#segments.end];
  }

  async pause(): Promise<SealedUpload> {
    await this.#saveSegment();
    const upload = await (await this.#begun()).stored();
    return { ...this.#names, bytes: this.#bytes, upload, segments: this.#segments };
  }

  async end(last: Uint8Array): Promise<SealedUpload> {
    this.#bytes += last.length;
    this.#held.add(last);
    await this.#sendPart();
    return this.pause();
  }

  async #begun(): Promise<Upload> {
    const metadata = { [ORIGIN]: originOf(this.#names) };
    return (this.#upload ??= await Upload.begin(this.#objects.send, this.#names.target, metadata));
  }

  async #saveSegment(): Promise<void> {
    if (this.#saved === this.#held.length) return;
    const { first, end } = this.#segments;
    await this.#objects.put(segmentName(this.#names, end), this.#held.from(this.#saved));
    [this.#saved, this.#segments] = [this.#held.length, { first, end: end + 1 }];
  }

  async #sendPart(): Promise<void> {
    const { first, end } = this.#segments;
    const spilled = await readSegments(this.#objects, this.#names, first, this.#heldFrom);
    const held = this.#held.take();
    await (await this.#begun()).add(spilled.length > 0 ? Buffer.concat([...spilled, held]) : held);
    [this.#saved, this.#spilled, this.#heldFrom, this.#segments] = [0, 0, end, { first: end, end }];
  }
}

export async function publishUpload(objects: Objects, sealed: Sealed): Promise<boolean> {
  const { hidden, target, ending, segments, upload: stored } = sealed as SealedUpload;
  try {
    const upload = new Upload(objects.send, target, stored);
    if (ending) {
      const tail = await readSegments(objects, sealed, segments.first, segments.end);
      await upload.add(Buffer.concat([...tail, ending]));
    }
    await upload.complete({ IfNoneMatch: '*' });
  } catch (error) {
    if (!hasCode(error, 'ENOENT', 'EEXIST', 'ECANCELED')) throw error;
    const there = await objects.head(target);
    if (!there && hasCode(error, 'ECANCELED')) throw error;
    if (there ? there.Metadata?.[ORIGIN] !== originOf(sealed) : hasCode(error, 'EEXIST')) throw inTheWay(sealed);
    if (!there) return false;
  }
  if (segments.end > 0) await objects.removeUnder(hidden);
  return true;
}

function readSegments(objects: Objects, names: DraftNames, first: number, end: number): Promise<Buffer[]> {
  const inTurn = limiter(CONCURRENT_REQUESTS);
  // None is larger than a part.
  const read = (index: number): Promise<Buffer> => objects.readRange(segmentName(names, index), 0, 2 ** 27);
  return Promise.all(Array.from({ length: end - first }, (_, index) => inTurn(() => read(first + index))));
}

/** Some readers go by a file's own name alone to tell whether it is hidden. */
function segmentName({ hidden }: DraftNames, index: number): string {
  return `${hidden}/.${index}`;
}

function originOf({ hidden }: DraftNames): string {
  return createHash('sha256').update(hidden).digest('hex').slice(0, 32);
}
