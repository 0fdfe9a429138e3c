export const LF = 0x0a;
export const CR = 0x0d;

/** What separates lines, both in bytes and in decoded text. */
export interface LineEnds {
  /** The size of the longest separator. */
  readonly maxBytes: number;
  /** The offset just past the last separator that more bytes cannot change, or 0 if there is none. */
  afterLast(bytes: Buffer): number;
  /** As `String.prototype.split`: the last piece is what follows the last separator. */
  split(text: string): string[];
}

/** LF, CRLF or a lone CR, as Flink reads a text file. */
export const anyNewline: LineEnds = {
  maxBytes: 2,
  afterLast(bytes) {
    // A CR at the very end may be the first half of a CRLF.
    return bytes.lastIndexOf(LF) + 1 || bytes.subarray(0, -1).lastIndexOf(CR) + 1;
  },
  split: (text) => text.split(text.includes('\r') ? /\r\n?|\n/ : '\n'),
};

export function delimitedBy(delimiter: string): LineEnds {
  const encoded = Buffer.from(delimiter);
  return {
    maxBytes: encoded.length,
    afterLast(bytes) {
      const start = bytes.lastIndexOf(encoded);
      return start < 0 ? 0 : start + encoded.length;
    },
    split: (text) => text.split(delimiter),
  };
}
