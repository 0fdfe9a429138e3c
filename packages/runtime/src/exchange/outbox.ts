import { ByteWriter, NO_WATERMARK, type RecordEncoder } from '@millrace/core';
import type { Doorbell } from './doorbell.ts';
import * as frame from './frame.ts';
import type { PipeIn } from './pipes.ts';

/** The sending end of a channel: the frame being filled, and what the ring could not take yet. */
export class Outbox {
  readonly elements = new ByteWriter();
  readonly hashes = new ByteWriter();
  fullAt = 0;
  /** The last one written to this channel. */
  watermark = NO_WATERMARK;
  bytesSent = 0;
  private readonly overflow: Uint8Array[] = [];
  private isMidFrame = false;
  private readonly ring: PipeIn;
  private readonly consumerBell: Doorbell;
  private readonly encoder: RecordEncoder;

  constructor(ring: PipeIn, consumerBell: Doorbell, encoder: RecordEncoder) {
    this.ring = ring;
    this.consumerBell = consumerBell;
    this.encoder = encoder;
    this.elements.claim(frame.HEADER_BYTES);
  }

  get isOverflowing(): boolean {
    return this.overflow.length > 0;
  }

  writeWatermark(watermark: number): void {
    this.watermark = watermark;
    this.elements.uint8(frame.WATERMARK);
    this.elements.float64(watermark);
  }

  /** Sends the frame, if it holds anything. Never blocks. */
  send(): void {
    const { elements, hashes } = this;
    const elementsEnd = elements.length;
    if (elementsEnd === frame.HEADER_BYTES) return;
    elements.claim(frame.aligned(elementsEnd) - elementsEnd);
    elements.raw(hashes.written());
    elements.raw(this.encoder.layout);
    elements.claim(frame.aligned(elements.length) - elements.length);
    elements.view.setInt32(frame.FRAME_LENGTH, elements.length, true);
    elements.view.setInt32(frame.ELEMENTS_END, elementsEnd, true);
    elements.view.setInt32(frame.HASH_COUNT, hashes.length / 4, true);
    elements.view.setInt32(frame.LAYOUT_LENGTH, this.encoder.layout.length, true);

    const bytes = elements.written();
    const taken = this.isOverflowing ? 0 : this.writeToRing(bytes);
    if (taken < bytes.length) this.overflow.push(new Uint8Array(bytes.subarray(taken)));
    this.bytesSent += bytes.length;
    this.fullAt = Math.min(frame.FULL_FRAME_BYTES, this.ring.allowance >> 2);
    hashes.clear(frame.FULL_FRAME_BYTES);
    elements.clear(4 * frame.FULL_FRAME_BYTES);
    elements.claim(frame.HEADER_BYTES);
  }

  /** Moves what it can from the overflow to the ring. */
  drain(): void {
    const { overflow } = this;
    while (overflow.length > 0) {
      overflow[0] = overflow[0].subarray(this.writeToRing(overflow[0]));
      if (overflow[0].length > 0) return;
      overflow.shift();
    }
  }

  private writeToRing(bytes: Uint8Array): number {
    // A frame that has begun goes on whatever the allowance, or a large record would cross in tiny pieces.
    if (!this.isMidFrame && this.ring.used >= this.ring.allowance) return 0;
    const taken = this.ring.write(bytes);
    if (taken > 0) this.isMidFrame = taken < bytes.length;
    if (taken > 0) this.consumerBell.ring();
    return taken;
  }
}
