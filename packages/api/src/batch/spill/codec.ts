import { type ByteReader, recordDecoder, RecordEncoder } from '@millrace/core';

export type Decoder = (input: ByteReader) => unknown;

/** An encoder whose records are read again by the operator that wrote them. */
export class Codec extends RecordEncoder {
  private known: { readonly layout: Buffer; readonly decode: Decoder } | undefined;

  /** For all that has been written so far. */
  get decoder(): Decoder {
    const { layout } = this;
    if (this.known?.layout !== layout) this.known = { layout, decode: recordDecoder(layout.toString()) };
    return this.known.decode;
  }
}
