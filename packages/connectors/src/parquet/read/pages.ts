import { crc32 } from 'node:zlib';
import type { PageHeader, SchemaElement } from 'hyparquet';
import type { Decompress } from '../../binary/compression.ts';
import { Malformed } from '../../binary/faults.ts';
import { Scanner } from '../../binary/scanner.ts';
import { readHybrid, toPlain } from './encodings.ts';
import type { ReadValue } from './values.ts';

/** A few bytes can stand for any number of equal values, and each takes memory. */
export const MAX_PAGE_VALUES = 2 ** 25;

/** A column that holds values, not other columns. */
export interface Leaf {
  /** Its place among those of the file, and among those that are read. */
  readonly index: number;
  readonly place: number;
  readonly name: string;
  readonly element: SchemaElement;
  readonly maxDefinition: number;
  readonly maxRepetition: number;
  readonly read: ReadValue;
}

export interface Page {
  /** One for each value or null. */
  readonly definitions: Uint8Array;
  readonly repetitions: Uint8Array;
  readonly hasNulls: boolean;
  /** How many rows start in it. */
  readonly rows: number;
  /** Into the dictionary. Without them, the values are in `plain`. */
  readonly indexes: Int32Array | undefined;
  readonly plain: Scanner;
}

export interface StoredPage {
  readonly header: PageHeader;
  readonly bytes: Buffer;
  readonly decompress: Decompress;
}

export function readDictionary(stored: StoredPage, { element, read }: Leaf): unknown[] {
  const input = unpack(stored, 0);
  const count = stored.header.dictionary_page_header!.num_values;
  input.claimItems(count);
  const plain = toPlain(input, 'PLAIN', count, element);
  const values: unknown[] = [];
  while (values.length < count) values.push(read(plain));
  return values;
}

/** It may take over the arrays of a page that is `spent`. Fresh ones cost garbage collections, and are in no cache. */
export function readPage(
  stored: StoredPage,
  leaf: Leaf,
  valuesLeft: number,
  dictionarySize: number,
  spent?: Page,
): Page {
  const { data_page_header: first, data_page_header_v2: second } = stored.header;
  const { num_values: count, encoding } = (second ?? first)!;
  if (!(count >= 0 && count <= Math.min(valuesLeft, MAX_PAGE_VALUES))) {
    throw new Malformed(`a page claims ${count} values, and the limit is ${Math.min(valuesLeft, MAX_PAGE_VALUES)}`);
  }
  // The second version of a page leaves its levels unpacked, and has their sizes in the header.
  const levels = second ? new Scanner(stored.bytes) : unpack(stored, 0);
  const readLevels = (
    max: number,
    spare: Uint8Array | undefined,
    size: number | undefined,
    kind = 'RLE',
  ): Uint8Array => {
    if (max > 0 && kind !== 'RLE') throw new Malformed(`its levels have the encoding ${kind}, which cannot be read`);
    const input = new Scanner(levels.view(size ?? (max > 0 ? levels.int32() : 0)));
    const numbers = spare?.length === count ? spare : new Uint8Array(count);
    return max > 0 ? readHybrid(input, 32 - Math.clz32(max), numbers, max + 1) : numbers;
  };
  const repetitions = readLevels(
    leaf.maxRepetition,
    spent?.repetitions,
    second?.repetition_levels_byte_length,
    first?.repetition_level_encoding,
  );
  const definitions = readLevels(
    leaf.maxDefinition,
    spent?.definitions,
    second?.definition_levels_byte_length,
    first?.definition_level_encoding,
  );
  const input = second ? unpack(stored, levels.at) : levels;

  const present = leaf.maxDefinition > 0 ? countOf(definitions, leaf.maxDefinition) : count;
  const rows = leaf.maxRepetition > 0 ? countOf(repetitions, 0) : count;
  const isIndexed = present > 0 && String(encoding).endsWith('_DICTIONARY');
  const spare = spent?.indexes?.length === present ? spent.indexes : undefined;
  const indexes = isIndexed
    ? readHybrid(input, input.byte(), spare ?? new Int32Array(present), dictionarySize)
    : undefined;
  return {
    definitions,
    repetitions,
    hasNulls: present < count,
    rows,
    indexes,
    plain: isIndexed ? input : toPlain(input, encoding, present, leaf.element),
  };
}

function unpack({ header, bytes, decompress }: StoredPage, start: number): Scanner {
  if (header.crc !== undefined && crc32(bytes) !== header.crc >>> 0)
    throw new Malformed('the checksum of a page is wrong');
  const size = header.uncompressed_page_size - start;
  const isPacked = size > 0 && header.data_page_header_v2?.is_compressed !== false;
  const data = isPacked ? decompress(bytes.subarray(start), size) : bytes.subarray(start);
  if (size !== 0 && data.length !== size) throw new Malformed(`a page claims ${size} bytes, and has ${data.length}`);
  return new Scanner(data);
}

function countOf(levels: Uint8Array, level: number): number {
  // Mostly they are all alike, which native code sees sooner.
  if (levels[0] === level && Buffer.compare(levels.subarray(1), levels.subarray(0, -1)) === 0) return levels.length;
  let count = 0;
  for (let at = 0; at < levels.length; at++) if (levels[at] === level) count++;
  return count;
}
