/** Reads the body of a binlog event. Numbers are little-endian unless it says otherwise. */
export class EventReader {
  readonly bytes: Buffer;
  at: number;

  constructor(bytes: Buffer, at = 0) {
    this.bytes = bytes;
    this.at = at;
  }

  get hasMore(): boolean {
    return this.at < this.bytes.length;
  }

  /** Passes over `count` bytes, and gives their place. */
  skip(count: number): number {
    if (this.at + count > this.bytes.length) throw new Error('An event of the binlog ends too soon');
    return (this.at += count) - count;
  }

  /** Not a copy. */
  take(count: number): Buffer {
    return this.bytes.subarray(this.skip(count), this.at);
  }

  rest(): Buffer {
    return this.take(this.bytes.length - this.at);
  }

  text(count: number): string {
    return this.bytes.toString('utf8', this.skip(count), this.at);
  }

  /** Of up to 6 bytes. */
  unsigned(size: number): number {
    return this.bytes.readUIntLE(this.skip(size), size);
  }

  /** Of up to 6 bytes, or none. */
  bigEndian(size: number): number {
    return size === 0 ? 0 : this.bytes.readUIntBE(this.skip(size), size);
  }

  /** The protocol's length-encoded integer. */
  packed(): number {
    const first = this.unsigned(1);
    if (first < 252) return first;
    return first < 254 ? this.unsigned(first - 250) : Number(this.bytes.readBigUInt64LE(this.skip(8)));
  }
}
