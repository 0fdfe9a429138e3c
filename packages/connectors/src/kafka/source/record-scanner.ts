import { FIELD } from '../client/batch-header.ts';
import { readInt64, type RecordBatch } from './record-batches.ts';

const HAS_APPEND_TIME = 0x08;
const NO_TIMESTAMP = -1;

/** The start of a key or a value that is null. */
export const ABSENT = -1;

/** Steps through a batch's records. Its fields describe the current one, so no object is made for a record. */
export class RecordScanner {
  readonly bytes: Buffer;
  offset = 0;
  keyStart = 0;
  keyEnd = 0;
  valueStart = 0;
  valueEnd = 0;
  /** Of key, value and headers, and the few bytes between them. */
  size = 0;
  private timestampDelta = 0;
  private recordEnd = 0;
  private at = 0;
  private left: number;
  private readonly baseOffset: number;
  private readonly baseTimestamp: number;
  private readonly hasAppendTime: boolean;

  /** `records` is what follows the batch's header, decompressed. */
  constructor({ bytes: header, baseOffset }: RecordBatch, records: Buffer) {
    this.bytes = records;
    this.baseOffset = baseOffset;
    this.left = header.readInt32BE(FIELD.count);
    this.hasAppendTime = (header.readInt16BE(FIELD.attributes) & HAS_APPEND_TIME) !== 0;
    this.baseTimestamp = readInt64(header, this.hasAppendTime ? FIELD.maxTimestamp : FIELD.baseTimestamp);
  }

  /** NaN if the producer gave none. */
  get timestamp(): number {
    const timestamp = this.hasAppendTime ? this.baseTimestamp : this.baseTimestamp + this.timestampDelta;
    return timestamp === NO_TIMESTAMP ? NaN : timestamp;
  }

  get hasHeaders(): boolean {
    return this.bytes[this.valueEnd] !== 0;
  }

  /** Moves to the next record, if there is one. */
  next(): boolean {
    if (this.left <= 0) return false;
    this.left--;
    this.at = this.recordEnd;
    const length = this.varint();
    this.recordEnd = this.at + length;
    this.at++; // Attributes, which have no use yet.
    this.timestampDelta = this.varint();
    this.offset = this.baseOffset + this.varint();
    this.size = this.recordEnd - this.at;
    this.keyStart = this.field();
    this.keyEnd = this.at;
    this.valueStart = this.field();
    this.valueEnd = this.at;
    if (!(this.at < this.recordEnd && this.recordEnd <= this.bytes.length)) throw this.cutShort();
    return true;
  }

  /** A value of null is `ABSENT`. */
  forEachHeader(visit: (name: string, valueStart: number, valueEnd: number) => void): void {
    this.at = this.valueEnd;
    for (let left = this.varint(); left > 0; left--) {
      const nameStart = this.field();
      const nameEnd = this.at;
      const valueStart = this.field();
      if (nameStart === ABSENT || !(this.at <= this.recordEnd)) throw this.cutShort();
      visit(this.bytes.toString('utf8', nameStart, nameEnd), valueStart, this.at);
    }
  }

  private cutShort(): Error {
    return new Error(`The Kafka batch at offset ${this.baseOffset} holds a record that is cut short`);
  }

  /** Passes over bytes that follow their length, and gives where they start. */
  private field(): number {
    const length = this.varint();
    if (length < 0) return ABSENT;
    this.at += length;
    return this.at - length;
  }

  /** Seven bits to a byte, the lowest first, with the sign in the lowest bit. */
  private varint(): number {
    const { bytes } = this;
    const first = bytes[this.at++];
    let byte = first;
    // Times may need more than the 32 bits that shifts work on.
    let magnitude = (first & 0x7f) >> 1;
    for (let weight = 64; byte > 0x7f; weight *= 128) magnitude += ((byte = bytes[this.at++]) & 0x7f) * weight;
    return first & 1 ? -magnitude - 1 : magnitude;
  }
}
