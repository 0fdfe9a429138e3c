// A bucket is what the database has at one address: the entries whose keys share a hash, nearly always just one.
// Since keys are compared after decoding, they need no canonical form and have no limit on their length.
//
//   entry   its length (int32), the key, the value

import { ByteReader, ByteWriter, explain, keysEqual, recordDecoder, RecordEncoder } from '@millrace/core';

const KEPT_BUFFER_BYTES = 1 << 20;

/** Stands for the value of a key that has none. */
export const ABSENT = Symbol('absent');

export interface Found {
  /** As it was first inserted. */
  readonly key: unknown;
  readonly value: unknown;
}

/** Records of one kind, in shapes that are learnt as they are written. */
class Records {
  readonly encoder = new RecordEncoder();
  private layout: Buffer | undefined;
  private decode: ((input: ByteReader) => unknown) | undefined;

  read(input: ByteReader): unknown {
    if (this.layout !== this.encoder.layout) this.decode = recordDecoder(String((this.layout = this.encoder.layout)));
    return this.decode!(input);
  }
}

export class BucketCodec {
  /** How many entries the last `replace` added: -1, 0 or 1. */
  gained = 0;
  private readonly keys = new Records();
  private readonly values = new Records();
  private readonly out = new ByteWriter();
  private last: { readonly bucket: Uint8Array; readonly input: ByteReader } | undefined;

  find(bucket: Uint8Array, wanted: unknown): Found | undefined {
    const input = this.readerOf(bucket);
    for (let at = 0; at < bucket.length; at += input.view.getInt32(at, true)) {
      const key = this.keyAt(input, at);
      if (keysEqual(key, wanted)) return { key, value: this.values.read(input) };
    }
    return undefined;
  }

  forEach(bucket: Uint8Array, visit: (key: unknown, value: unknown) => void): void {
    const input = this.readerOf(bucket);
    for (let at = 0; at < bucket.length; at += input.view.getInt32(at, true)) {
      visit(this.keyAt(input, at), this.values.read(input));
    }
  }

  countOf(bucket: Uint8Array): number {
    const { view } = this.readerOf(bucket);
    let count = 0;
    for (let at = 0; at < bucket.length; at += view.getInt32(at, true)) count++;
    return count;
  }

  /** The bucket with this value for the key. Valid until the next call. */
  replace(bucket: Uint8Array | undefined, key: unknown, value: unknown): Uint8Array {
    this.out.clear(KEPT_BUFFER_BYTES);
    this.gained = 0;
    if (bucket) this.copyOthers(bucket, key);
    if (value !== ABSENT) this.append(key, value);
    return this.out.written();
  }

  private copyOthers(bucket: Uint8Array, key: unknown): void {
    const input = this.readerOf(bucket);
    for (let at = 0, end; at < bucket.length; at = end) {
      end = at + input.view.getInt32(at, true);
      if (keysEqual(this.keyAt(input, at), key)) this.gained--;
      else this.out.raw(input.bytes.subarray(at, end));
    }
  }

  private append(key: unknown, value: unknown): void {
    const { out } = this;
    const at = out.claim(4);
    this.keys.encoder.write(out, key);
    try {
      this.values.encoder.write(out, value);
    } catch (error) {
      throw explain(error, value, 'state');
    }
    out.view.setInt32(at, out.length - at, true);
    this.gained++;
  }

  private keyAt(input: ByteReader, at: number): unknown {
    input.position = at + 4;
    return this.keys.read(input);
  }

  /** LMDB gives all small values in one buffer, whose `length` it sets, so one reader serves them all. */
  private readerOf(bucket: Uint8Array): ByteReader {
    if (this.last?.bucket !== bucket) {
      this.last = {
        bucket,
        input: new ByteReader(new Uint8Array(bucket.buffer, bucket.byteOffset, bucket.byteLength)),
      };
    }
    return this.last.input;
  }
}
