// A schema names a type once and may use it many times, so a few lines can describe a record of any size. If that
// record takes no bytes, as one of empty records or nulls does, the length of the input does not bound it either.

import type { AvroType, RecordType } from './schema.ts';

export const MAX_FIELDS = 1_000_000;

interface RecordSize {
  /** Its fields, and those of the records that are its fields. */
  readonly fields: number;
  readonly takesBytes: boolean;
}

const ENDLESS: RecordSize = { fields: Infinity, takesBytes: true };
const sizes = new WeakMap<RecordType, RecordSize>();

/** For a schema that has been parsed to its end. */
export function sizeOf(record: RecordType): RecordSize {
  const known = sizes.get(record);
  if (known) return known;
  // For a record that holds itself, with no union or list between.
  sizes.set(record, ENDLESS);
  const parts = record.fields.map(({ type }) => (type.kind === 'record' ? sizeOf(type) : sizeOfOther(type)));
  const size = {
    fields: parts.reduce((sum, { fields }) => sum + fields, parts.length),
    takesBytes: parts.some(({ takesBytes }) => takesBytes),
  };
  sizes.set(record, size);
  return size;
}

function sizeOfOther(type: AvroType): RecordSize {
  return { fields: 0, takesBytes: type.kind !== 'null' && !(type.kind === 'fixed' && type.size === 0) };
}
