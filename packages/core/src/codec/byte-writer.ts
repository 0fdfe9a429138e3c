import { LONG_ASCII, LONG_WIDE, MAX_SHORT_LENGTH } from './strings.ts';

/** A buffer that grows as it is written. Numbers are little-endian. */
export class ByteWriter {
  bytes: Buffer;
  view: DataView;
  length = 0;
  private capacity = 0;

  constructor(capacity = 256) {
    this.bytes = Buffer.allocUnsafeSlow(capacity);
    this.view = new DataView(this.bytes.buffer);
    this.capacity = capacity;
  }

  /** Makes room for `count` more bytes, and gives their place. Read `view` or `bytes` only after this. */
  claim(count: number): number {
    const at = this.length;
    if (at + count > this.capacity) this.resize(Math.max(at + count, 2 * this.capacity));
    this.length = at + count;
    return at;
  }

  uint8(value: number): void {
    const at = this.claim(1);
    this.view.setUint8(at, value);
  }

  int32(value: number): void {
    const at = this.claim(4);
    this.view.setInt32(at, value, true);
  }

  float64(value: number): void {
    const at = this.claim(8);
    this.view.setFloat64(at, value, true);
  }

  raw(bytes: Uint8Array): void {
    const at = this.claim(bytes.length);
    this.bytes.set(bytes, at);
  }

  string(text: string): void {
    const { length } = text;
    if (length > MAX_SHORT_LENGTH) return this.longString(text);
    const at = this.claim(1 + length);
    const { view } = this;
    let allBits = 0;
    view.setUint8(at, length << 1);
    for (let i = 0; i < length; i++) {
      const unit = text.charCodeAt(i);
      allBits |= unit;
      view.setUint8(at + 1 + i, unit);
    }
    if (allBits > 0xff) this.rewriteWide(text, at);
  }

  private rewriteWide(text: string, at: number): void {
    this.claim(text.length);
    this.view.setUint8(at, (text.length << 1) | 1);
    for (let i = 0; i < text.length; i++) this.view.setUint16(at + 1 + 2 * i, text.charCodeAt(i), true);
  }

  private longString(text: string): void {
    const isAscii = Buffer.byteLength(text) === text.length;
    const byteCount = isAscii ? text.length : 2 * text.length;
    const at = this.claim(5 + byteCount);
    this.view.setUint8(at, isAscii ? LONG_ASCII : LONG_WIDE);
    this.view.setUint32(at + 1, byteCount, true);
    this.bytes.write(text, at + 5, byteCount, isAscii ? 'latin1' : 'utf16le');
  }

  /** What has been written. Valid until the next write. */
  written(): Buffer {
    return this.bytes.subarray(0, this.length);
  }

  /** Empties the buffer, and gives back what one huge record made it take beyond `keepCapacity`. */
  clear(keepCapacity: number): void {
    this.length = 0;
    if (this.capacity > keepCapacity) this.resize(keepCapacity);
  }

  private resize(capacity: number): void {
    const bytes = Buffer.allocUnsafeSlow(capacity);
    this.bytes.copy(bytes, 0, 0, this.length);
    this.bytes = bytes;
    this.view = new DataView(bytes.buffer);
    this.capacity = capacity;
  }
}
