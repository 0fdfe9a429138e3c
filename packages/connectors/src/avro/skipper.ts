import { Malformed } from '../binary/faults.ts';
import type { Scanner } from '../binary/scanner.ts';
import { sizeOf } from './record-sizes.ts';
import { type Read, readLength, scalarReader } from './scalars.ts';
import type { AvroType, RecordType } from './schema.ts';

const skippers = new WeakMap<AvroType, Read>();

/** Passes over a value, and asks only that its lengths add up. */
export function avroSkipper(type: AvroType): Read {
  let skip = skippers.get(type);
  if (skip) return skip;
  // Made when first used, since a record may hold its own type.
  skippers.set(type, (input) => (skip ??= skipperOf(type))(input));
  return skippers.get(type)!;
}

/** Which of an enum's symbols, or of a union's branches, comes next. */
export function readPlace(input: Scanner, count: number, what: string): number {
  const place = readLength(input);
  if (place >= 0 && place < count) return place;
  throw new Malformed(`${what} of ${count} choices has the choice ${place}`);
}

/** The items of an array or a map. They come in blocks, whose count is negative if their size follows it. */
export function readBlocks<Item>(input: Scanner, read: (input: Scanner) => Item): Item[] {
  const items: Item[] = [];
  for (let count = readLength(input); count !== 0; count = readLength(input)) {
    if (count < 0) input.zigzag();
    input.claimItems(Math.abs(count));
    for (let left = Math.abs(count); left > 0; left--) items.push(read(input));
  }
  return items;
}

/** Where a record takes no bytes, its fields count as a list's items do. */
export function claimingFields(record: RecordType, read: Read): Read {
  if (sizeOf(record).takesBytes) return read;
  return (input) => (input.claimItems(record.fields.length), read(input));
}

function skipBytes(input: Scanner): number {
  return input.take(readLength(input));
}

function skipperOf(type: AvroType): Read {
  switch (type.kind) {
    case 'record': {
      const skips = type.fields.map((field) => avroSkipper(field.type));
      return claimingFields(type, (input) => {
        for (const skip of skips) skip(input);
      });
    }
    case 'union': {
      const skips = type.branches.map(avroSkipper);
      return (input) => skips[readPlace(input, skips.length, 'a union')](input);
    }
    case 'array':
    case 'map': {
      const skipItem = avroSkipper(type.items);
      const skip: Read = type.kind === 'array' ? skipItem : (input) => (skipBytes(input), skipItem(input));
      return (input) => readBlocks(input, skip);
    }
    case 'enum':
      return (input) => readPlace(input, type.symbols.length, 'an enum');
    case 'string':
    case 'bytes':
      return skipBytes;
    default:
      return scalarReader(type, undefined);
  }
}
