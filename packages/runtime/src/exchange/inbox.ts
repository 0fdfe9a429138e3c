import { ByteReader, type LikelyKeys } from '@millrace/core';
import type { Doorbell } from './doorbell.ts';
import * as frame from './frame.ts';
import type { PipeOut } from './pipes.ts';

/** Room for a full frame with its hashes. A larger buffer is given up once its record has passed. */
const USUAL_BYTES = 4 * frame.FULL_FRAME_BYTES;

/** The receiving end of a channel. It gathers one frame at a time, in pieces if that is larger than the ring. */
export class Inbox {
  reader = new ByteReader(new Uint8Array(256));
  /** Of the gathered frame. */
  elementsEnd = 0;
  hashes: Int32Array = new Int32Array(0);
  likelyKeys: LikelyKeys;
  layout = '';
  recordsTaken = 0;
  bytesReceived = 0;
  private layoutLength = 0;
  private gathered = 0;
  private isComplete = false;
  private readonly ring: PipeOut;
  private readonly producerBell: Doorbell;

  constructor(ring: PipeOut, producerBell: Doorbell) {
    this.ring = ring;
    this.producerBell = producerBell;
  }

  /** Takes what has arrived, and tells whether a whole frame is there. */
  poll(): boolean {
    if (this.isComplete) return true;
    if (!this.gather(frame.HEADER_BYTES)) return false;
    const length = this.header(frame.FRAME_LENGTH);
    if (length > this.reader.bytes.length) this.resize(length + (length >> 2));
    if (!this.gather(length)) return false;
    this.open();
    return true;
  }

  /** The frame has been read. From now on the producer may keep `allowance` bytes waiting. */
  release(allowance: number): void {
    this.ring.allowance = allowance;
    if (this.ring.used > 0) this.producerBell.ring();
    this.isComplete = false;
    this.gathered = 0;
    if (this.reader.bytes.length > USUAL_BYTES) this.resize(USUAL_BYTES);
  }

  private gather(length: number): boolean {
    if (this.gathered >= length) return true;
    const count = this.ring.read(this.reader.bytes, this.gathered, length - this.gathered);
    if (count > 0) this.producerBell.ring();
    this.bytesReceived += count;
    this.gathered += count;
    return this.gathered === length;
  }

  private open(): void {
    const { bytes } = this.reader;
    this.elementsEnd = this.header(frame.ELEMENTS_END);
    this.hashes = new Int32Array(bytes.buffer, frame.aligned(this.elementsEnd), this.header(frame.HASH_COUNT));
    // A layout only grows, so on one channel its length identifies it.
    if (this.header(frame.LAYOUT_LENGTH) !== this.layoutLength) {
      const start = this.hashes.byteOffset + this.hashes.byteLength;
      this.layoutLength = this.header(frame.LAYOUT_LENGTH);
      this.layout = bytes.toString('utf8', start, start + this.layoutLength);
    }
    this.reader.position = frame.HEADER_BYTES;
    this.recordsTaken = 0;
    this.isComplete = true;
  }

  private header(field: number): number {
    return this.reader.view.getInt32(field, true);
  }

  private resize(length: number): void {
    const bytes = new Uint8Array(length);
    bytes.set(this.reader.bytes.subarray(0, this.gathered));
    this.reader = new ByteReader(bytes);
    this.hashes = new Int32Array(0);
  }
}
