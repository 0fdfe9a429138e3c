// The bytes that Flink's connector gives each type.

import { type Encoding, ENCODINGS } from '@millrace/connectors/hbase';
import { Decimal } from '@millrace/core';
import { describeType, isText, type SqlType, type TypeKind, type TypeOf } from '../../types/sql-type.ts';
import { rescale, withinPrecision } from '../../values/exact.ts';
import { type Exact, toExact, type Value } from '../../values/value.ts';

const { string, boolean, byte, short, int, long, float, double, decimal } = ENCODINGS;
const binary: Encoding<string> = { write: (bytes) => bytes, read: (bytes) => bytes };
const exact: Encoding<Exact> = {
  write: (value) => long.write(BigInt(value)),
  read: (bytes) => toExact(long.read(bytes)),
};

const BY_KIND: Partial<Record<TypeKind, Encoding<Value>>> = {
  ...{ CHAR: string, VARCHAR: string, BINARY: binary, VARBINARY: binary, BOOLEAN: boolean },
  ...{ TINYINT: byte, SMALLINT: short, INT: int, BIGINT: exact, FLOAT: float, DOUBLE: double },
  ...{ DATE: int, TIME: int, TIMESTAMP: exact, TIMESTAMP_LTZ: exact, INTERVAL_MONTHS: int, INTERVAL_MILLIS: exact },
};

/** Undefined for a type that has none. Times are stored as milliseconds. */
export function encodingOf(type: SqlType): Encoding<Value> | undefined {
  if (type.kind === 'DECIMAL') return decimalEncoding(type);
  return 'precision' in type && type.precision > 3 ? undefined : BY_KIND[type.kind];
}

function decimalEncoding(type: TypeOf<'DECIMAL'>): Encoding<Exact> {
  return {
    write: (value) => decimal.write(new Decimal(BigInt(value), type.scale)),
    read(bytes) {
      const stored = decimal.read(bytes);
      const value = withinPrecision(rescale(toExact(stored.unscaled), stored.scale, type.scale), type.precision);
      if (value === null)
        throw new RangeError(`is ${stored.toString()}, which does not fit ${describeType(type, false)}`);
      return value;
    },
  };
}

/** NULL is an empty cell, or for text, where that is a value, `nullText`. */
export function withNulls(encoding: Encoding<Value>, type: SqlType, nullText: string): Encoding<Value> {
  if (!type.nullable) {
    return {
      ...encoding,
      write(value) {
        if (value === null) throw new TypeError('is NOT NULL, and this row has NULL for it');
        return encoding.write(value);
      },
    };
  }
  const nothing = isText(type) ? string.write(nullText) : '';
  return {
    write: (value) => (value === null ? nothing : encoding.write(value)),
    read: (bytes) => (bytes === nothing ? null : encoding.read(bytes)),
  };
}
