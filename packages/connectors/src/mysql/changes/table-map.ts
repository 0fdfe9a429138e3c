import { EventReader } from './event-reader.ts';

/** The binlog's numbers for the types of columns. */
export const TYPE = {
  ...{ TINY: 1, SHORT: 2, LONG: 3, FLOAT: 4, DOUBLE: 5, LONGLONG: 8, INT24: 9, DATE: 10, YEAR: 13, VARCHAR: 15 },
  ...{ BIT: 16, TIMESTAMP: 17, DATETIME: 18, TIME: 19, JSON: 245, DECIMAL: 246, ENUM: 247, SET: 248, BLOB: 252 },
  ...{ CHAR: 254, GEOMETRY: 255 },
};

/** A column, as the event before a table's rows describes it. */
export interface MappedColumn {
  name?: string;
  readonly type: number;
  /** By its type: a length in bytes or bits, the size of its length, or its digits. */
  readonly size: number;
  readonly scale: number;
  isUnsigned?: boolean;
  collation?: number;
  labels?: Buffer[];
}

const NUMBERS = [
  TYPE.TINY,
  TYPE.SHORT,
  TYPE.INT24,
  TYPE.LONG,
  TYPE.LONGLONG,
  TYPE.YEAR,
  TYPE.FLOAT,
  TYPE.DOUBLE,
  TYPE.DECIMAL,
];
const TEXTS = [TYPE.CHAR, TYPE.VARCHAR, TYPE.BLOB];
const SIZED_BY_A_BYTE = [
  TYPE.FLOAT,
  TYPE.DOUBLE,
  TYPE.BLOB,
  TYPE.GEOMETRY,
  TYPE.JSON,
  TYPE.TIMESTAMP,
  TYPE.DATETIME,
  TYPE.TIME,
];
const FIELD = {
  SIGNS: 1,
  USUAL_COLLATION: 2,
  COLLATIONS: 3,
  NAMES: 4,
  SETS: 5,
  ENUMS: 6,
  USUAL_OF_LABELS: 10,
  OF_LABELS: 11,
};

/** From after the table's name. Only with `binlog_row_metadata = 'FULL'` do the columns have names. */
export function readMappedColumns(reader: EventReader, isMariaDb: boolean): MappedColumn[] {
  const types = Array.from(reader.take(reader.packed()));
  const sizes = new EventReader(reader.take(reader.packed()));
  const columns = types.map((type) => sized(type, sizes));
  const ofTypes = (...wanted: number[]): MappedColumn[] => columns.filter(({ type }) => wanted.includes(type));
  const texts = ofTypes(...TEXTS, ...(isMariaDb ? [TYPE.GEOMETRY] : []));
  reader.skip((columns.length + 7) >> 3);

  while (reader.hasMore) {
    const kind = reader.unsigned(1);
    const field = new EventReader(reader.take(reader.packed()));
    const collated = kind < FIELD.USUAL_OF_LABELS ? texts : ofTypes(TYPE.ENUM, TYPE.SET);
    if (kind === FIELD.SIGNS) {
      ofTypes(...NUMBERS).forEach((column, i) => (column.isUnsigned = (field.bytes[i >> 3] & (0x80 >> (i & 7))) > 0));
    } else if (kind === FIELD.USUAL_COLLATION || kind === FIELD.USUAL_OF_LABELS) {
      const usual = field.packed();
      for (const column of collated) column.collation = usual;
      while (field.hasMore) Object.assign(collated[field.packed()] ?? {}, { collation: field.packed() });
    } else if (kind === FIELD.COLLATIONS || kind === FIELD.OF_LABELS) {
      for (const column of collated) column.collation = field.packed();
    } else if (kind === FIELD.NAMES) {
      for (const column of columns) column.name = field.text(field.packed());
    } else if (kind === FIELD.SETS || kind === FIELD.ENUMS) {
      for (const column of ofTypes(kind === FIELD.SETS ? TYPE.SET : TYPE.ENUM))
        column.labels = Array.from({ length: field.packed() }, () => field.take(field.packed()));
    }
  }
  return columns;
}

function sized(type: number, sizes: EventReader): MappedColumn {
  if (SIZED_BY_A_BYTE.includes(type)) return { type, size: sizes.unsigned(1), scale: 0 };
  if (type === TYPE.VARCHAR) return { type, size: sizes.unsigned(2), scale: 0 };
  if (type === TYPE.DECIMAL) return { type, size: sizes.unsigned(1), scale: sizes.unsigned(1) };
  if (type === TYPE.BIT) return { type, size: sizes.unsigned(1) + 8 * sizes.unsigned(1), scale: 0 };
  if (type !== TYPE.CHAR) return { type, size: 0, scale: 0 };
  // This stands for ENUM and SET too. Two bits of the real type's number hold the top of a length.
  const [real, size] = [sizes.unsigned(1), sizes.unsigned(1)];
  return { type: real | 0x30, size: size + ((~real & 0x30) << 4), scale: 0 };
}
