import type { Encoding, SchemaElement } from 'hyparquet';
import { deltaBinaryUnpack } from 'hyparquet/src/delta.js';
import { requireWithin } from '../../binary/compression.ts';
import { Malformed } from '../../binary/faults.ts';
import { asBuffer, Scanner } from '../../binary/scanner.ts';
import { PADDING, unpackBits } from './bit-packing.ts';
import { MAX_PAGE_BYTES } from './footer.ts';

const WIDTHS: Record<string, number> = { INT32: 4, FLOAT: 4, INT64: 8, DOUBLE: 8, INT96: 12 };

/** Fills `numbers` from a mixture of runs and bit-packed groups. Each must be below `bound`. */
export function readHybrid<Numbers extends Uint8Array | Int32Array>(
  input: Scanner,
  width: number,
  numbers: Numbers,
  bound: number,
): Numbers {
  if (width > 31) throw new Malformed(`it has numbers of ${width} bits`);
  const view = padded(input);
  for (let at = 0; at < numbers.length;) {
    const header = input.varint();
    const isRun = header % 2 === 0;
    const end = Math.min(numbers.length, at + (isRun ? header / 2 : (header - 1) * 4)) | 0;
    let greatest = 0;
    if (isRun) {
      for (let shift = 0; shift < width; shift += 8) greatest += input.byte() * 2 ** shift;
      numbers.fill(greatest, at, end);
    } else {
      greatest = unpackBits(view, input.take(Math.ceil(((end - at) * width) / 8)), width, numbers, at, end);
    }
    if (end > at && greatest >= bound)
      throw new Malformed(`it has the level or index ${greatest}, and only ${bound} exist`);
    at = end;
  }
  return numbers;
}

function padded({ bytes, end }: Scanner): DataView {
  const { buffer, byteOffset, length } = Buffer.concat([bytes], end + PADDING);
  return new DataView(buffer, byteOffset, length);
}

/** Whatever their encoding, gives `count` values one after another as PLAIN has them, but with a byte for a boolean. */
export function toPlain(input: Scanner, encoding: Encoding, count: number, element: SchemaElement): Scanner {
  if (count === 0) return input;
  if (element.type === 'BOOLEAN') return new Scanner(asBuffer(readBooleans(input, encoding, count)));
  const width = WIDTHS[element.type!] ?? element.type_length ?? 0;
  switch (encoding) {
    case 'PLAIN':
      return input;
    case 'DELTA_BINARY_PACKED': {
      requireWithin(count * width, MAX_PAGE_BYTES, 'it');
      return new Scanner(
        Buffer.from(readDeltas(input, width === 4 ? new Int32Array(count) : new BigInt64Array(count)).buffer),
      );
    }
    case 'DELTA_LENGTH_BYTE_ARRAY':
    case 'DELTA_BYTE_ARRAY': {
      const prefixes = new Int32Array(count);
      if (encoding === 'DELTA_BYTE_ARRAY') readDeltas(input, prefixes);
      return new Scanner(
        joinParts(input, prefixes, readDeltas(input, new Int32Array(count)), element.type === 'BYTE_ARRAY'),
      );
    }
    case 'BYTE_STREAM_SPLIT': {
      const streams = input.view(count * width);
      const plain = Buffer.allocUnsafe(streams.length);
      for (let byte = 0; byte < width; byte++) {
        for (let at = 0; at < count; at++) plain[at * width + byte] = streams[byte * count + at];
      }
      return new Scanner(plain);
    }
    default:
      throw new Malformed(`it has the encoding ${encoding}, which cannot be read`);
  }
}

function readBooleans(input: Scanner, encoding: Encoding, count: number): Uint8Array {
  if (encoding === 'RLE') return readHybrid(new Scanner(input.view(input.int32())), 1, new Uint8Array(count), 2);
  if (encoding !== 'PLAIN') throw new Malformed(`it has booleans in the encoding ${encoding}`);
  const from = input.take(Math.ceil(count / 8));
  const booleans = new Uint8Array(count);
  unpackBits(padded(input), from, 1, booleans, 0, count);
  return booleans;
}

function readDeltas<Numbers extends Int32Array | BigInt64Array>(input: Scanner, numbers: Numbers): Numbers {
  const { bytes, at, end } = input;
  const ahead = new Scanner(bytes, at, end);
  const [blockSize, miniblocks, count] = [ahead.varint(), ahead.varint(), ahead.varint()];
  // The library trusts these.
  if (!(miniblocks >= 1 && miniblocks <= blockSize && blockSize <= 2 ** 20 && count === numbers.length)) {
    throw new Malformed(`its deltas claim ${count} values in blocks of ${blockSize} with ${miniblocks} parts`);
  }
  const reader = { view: new DataView(bytes.buffer, bytes.byteOffset + at, end - at), offset: 0 };
  deltaBinaryUnpack(reader, count, numbers);
  input.at = Math.min(at + reader.offset, end);
  return numbers;
}

/** Each value is the start of the one before it, and then a suffix of its own. */
function joinParts(input: Scanner, prefixes: Int32Array, suffixes: Int32Array, hasLengths: boolean): Buffer {
  let [size, length] = [0, 0];
  for (let at = 0; at < prefixes.length; at++) {
    requireWithin(suffixes[at], input.end - input.at, 'a value');
    length = requireWithin(prefixes[at], length, 'a prefix') + suffixes[at];
    size += length + (hasLengths ? 4 : 0);
  }
  const plain = Buffer.allocUnsafe(requireWithin(size, MAX_PAGE_BYTES, 'it'));
  for (let at = 0, to = 0, previous = 0; at < prefixes.length; at++) {
    if (hasLengths) to = plain.writeInt32LE(prefixes[at] + suffixes[at], to);
    plain.copyWithin(to, previous, previous + prefixes[at]);
    previous = to;
    to += prefixes[at];
    for (let from = input.take(suffixes[at]); from < input.at;) plain[to++] = input.bytes[from++];
  }
  return plain;
}
