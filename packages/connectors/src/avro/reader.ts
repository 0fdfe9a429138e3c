// Reads what one schema wrote as another wants it, by the specification's rules of resolution.

import { Misfit, within } from '../binary/faults.ts';
import { Scanner } from '../binary/scanner.ts';
import { type FieldReader, recordReader } from '../binary/records.ts';
import { type Read, readLength, readString, scalarReader } from './scalars.ts';
import { type AvroType, type EnumType, nameOf, type RecordType, type ScalarType, wrappedBranches } from './schema.ts';
import { avroSkipper, claimingFields, readBlocks, readPlace } from './skipper.ts';
import { defaultBytes } from './writer.ts';

const PROMOTIONS: Partial<Record<AvroType['kind'], readonly string[]>> = {
  int: ['long', 'float', 'double'],
  long: ['float', 'double'],
  float: ['double'],
  string: ['bytes'],
  bytes: ['string'],
};

/** By the writer's type, then the reader's. */
type Records = Map<RecordType, Map<RecordType, Read>>;

/** Throws a `Misfit` if the two do not match. Where only some values do not, reading one of those throws it. */
export function avroReader(written: AvroType, wanted: AvroType, records: Records = new Map()): Read {
  if (written.kind === 'union') {
    const reads = written.branches.map((branch) => branchReader(branch, wanted, records));
    return (input) => reads[readPlace(input, reads.length, 'a union')](input);
  }
  if (wanted.kind === 'union') {
    const { branches } = wanted;
    const branch =
      branches.find((type) => type.kind === written.kind && nameOf(type) === nameOf(written)) ??
      branches.find((type) => isSame(written, type)) ??
      branches.find((type) => PROMOTIONS[written.kind]?.includes(type.kind));
    const read = avroReader(written, branch ?? mismatch(written, wanted), records);
    return wrappedBranches(wanted).includes(branch!) ? (input) => ({ [nameOf(branch!)]: read(input) }) : read;
  }
  if (!isSame(written, wanted) && !PROMOTIONS[written.kind]?.includes(wanted.kind)) mismatch(written, wanted);
  switch (written.kind) {
    case 'record':
      return records.get(written)?.get(wanted as RecordType) ?? fieldsReader(written, wanted as RecordType, records);
    case 'enum':
      return enumReader(written, wanted as EnumType);
    case 'array':
    case 'map': {
      const read = avroReader(written.items, (wanted as typeof written).items, records);
      if (written.kind === 'array') return (input) => readBlocks(input, read);
      const readEntry = (input: Scanner): [string, unknown] => [readString(input), read(input)];
      return (input) => Object.fromEntries(readBlocks(input, readEntry));
    }
    default:
      return promotingReader(written, wanted as ScalarType);
  }
}

function branchReader(branch: AvroType, wanted: AvroType, records: Records): Read {
  try {
    return avroReader(branch, wanted, records);
  } catch (error) {
    if (!(error instanceof Misfit)) throw error;
    return refusing(error);
  }
}

function refusing({ message }: Misfit): Read {
  return () => {
    throw new Misfit(`has a value that cannot be read: ${message}`);
  };
}

function promotingReader(written: ScalarType, wanted: ScalarType): Read {
  if (wanted.kind === 'string') return readString;
  if (written.kind === 'string') return (input) => input.copy(readLength(input));
  // The writer's unit or scale is what gives the value its meaning.
  const read = scalarReader(written, wanted.logical && (written.logical ?? wanted.logical));
  return written.kind === 'long' && wanted.kind !== 'long' ? (input) => Number(read(input)) : read;
}

function enumReader(written: EnumType, wanted: EnumType): Read {
  const known = new Set(wanted.symbols);
  const symbols = written.symbols.map((symbol) => (known.has(symbol) ? symbol : wanted.default));
  return (input) => {
    const place = readPlace(input, symbols.length, 'an enum');
    if (symbols[place] !== undefined) return symbols[place];
    throw new Misfit(`has the symbol ${written.symbols[place]}, which ${wanted.name} lacks`);
  };
}

function fieldsReader(written: RecordType, wanted: RecordType, records: Records): Read {
  const readers = records.get(written) ?? new Map<RecordType, Read>();
  let readRecord: Read;
  // For a record that holds its own type.
  records.set(
    written,
    readers.set(wanted, (input) => readRecord(input)),
  );
  const byName = new Map(written.fields.map((field) => [field.name, field]));
  const sources = wanted.fields.map(({ name, aliases }) =>
    [name, ...aliases].map((one) => byName.get(one)).find(Boolean),
  );
  const fields = written.fields.map(({ type }): FieldReader<Scanner> => ({
    place: undefined,
    read: avroSkipper(type),
  }));
  for (const [place, field] of wanted.fields.entries()) {
    const source = sources[place];
    try {
      if (source && sources.indexOf(source) === place) {
        fields[written.fields.indexOf(source)] = { place, read: avroReader(source.type, field.type, records) };
      } else {
        if (field.default === undefined) throw new Misfit('was not written, and has no default');
        const [bytes, read] = [defaultBytes(field), avroReader(field.type, field.type, records)];
        fields.push({ place, read: () => read(new Scanner(bytes)) });
      }
    } catch (error) {
      within(field.name, error);
      if (error instanceof Misfit) readRecord = refusing(error);
      throw error;
    }
  }
  const names = wanted.fields.map(({ name }) => name);
  readRecord = claimingFields(written, recordReader(names, fields));
  readers.set(wanted, readRecord);
  return readRecord;
}

function isSame(written: AvroType, wanted: AvroType): boolean {
  if (written.kind !== wanted.kind) return false;
  if (written.kind === 'fixed' && wanted.kind === 'fixed' && written.size !== wanted.size) return false;
  const lastPart = (name: string): string => name.slice(name.lastIndexOf('.') + 1);
  const names = [nameOf(wanted), ...('aliases' in wanted ? wanted.aliases : [])];
  return names.map(lastPart).includes(lastPart(nameOf(written)));
}

function mismatch(written: AvroType, wanted: AvroType): never {
  const names = wanted.kind === 'union' ? wanted.branches.map(nameOf).join(' or ') : nameOf(wanted);
  throw new Misfit(`was written as ${nameOf(written)}, and cannot be read as ${names}`);
}
