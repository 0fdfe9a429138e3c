// How each type of column is stored, and how a value is written in the PLAIN encoding, with a byte for a boolean.

import type { ByteWriter } from '@millrace/core';
import { type Digits, sizeOfPrecision, toUnscaled, writeUnscaled } from '../../binary/decimals.ts';
import { writeInt64, writeUtf8 } from '../../binary/output.ts';
import { toDays, toEpoch } from '../../binary/times.ts';
import { toAnyString, toBoolean, toBytes, toDouble, toFloat, toInt32, toInt64 } from '../../binary/values.ts';
import type { ScalarField } from '../columns.ts';
import type { SchemaElement } from './library-types.ts';

/** Parquet has no decimal without digits. These are what Spark gives one. */
const USUAL_DIGITS = { precision: 38, scale: 18 };

export interface StoredScalar {
  readonly element: Omit<SchemaElement, 'name'>;
  readonly write: (value: unknown, out: ByteWriter) => void;
}

const [toMicros, toNanos] = [toEpoch('micros'), toEpoch('nanos')];
const INT64: StoredScalar = { element: { type: 'INT64' }, write: (value, out) => writeInt64(out, toInt64(value)) };

const SCALARS: Record<Exclude<ScalarField['kind'], 'decimal'>, StoredScalar> = {
  integer: INT64,
  bigint: INT64,
  number: { element: { type: 'DOUBLE' }, write: (value, out) => out.float64(toDouble(value)) },
  int32: { element: { type: 'INT32' }, write: (value, out) => out.int32(toInt32(value)) },
  float: {
    element: { type: 'FLOAT' },
    write(value, out) {
      const at = out.claim(4);
      out.view.setFloat32(at, toFloat(value), true);
    },
  },
  boolean: { element: { type: 'BOOLEAN' }, write: (value, out) => out.uint8(toBoolean(value) ? 1 : 0) },
  string: {
    element: { type: 'BYTE_ARRAY', converted_type: 'UTF8', logical_type: { type: 'STRING' } },
    write(value, out) {
      const at = out.claim(4);
      const size = writeUtf8(out, toAnyString(value));
      out.view.setInt32(at, size, true);
    },
  },
  bytes: {
    element: { type: 'BYTE_ARRAY' },
    write(value, out) {
      out.int32(toBytes(value).length);
      out.raw(value as Uint8Array);
    },
  },
  date: {
    element: { type: 'INT32', converted_type: 'DATE', logical_type: { type: 'DATE' } },
    write: (value, out) => out.int32(toDays(value)),
  },
  timestamp: {
    element: {
      type: 'INT64',
      converted_type: 'TIMESTAMP_MICROS',
      logical_type: { type: 'TIMESTAMP', isAdjustedToUTC: true, unit: 'MICROS' },
    },
    write: (value, out) => writeInt64(out, toMicros(value)),
  },
  'timestamp(9)': {
    element: { type: 'INT64', logical_type: { type: 'TIMESTAMP', isAdjustedToUTC: true, unit: 'NANOS' } },
    write: (value, out) => writeInt64(out, toNanos(value)),
  },
};

export function storedScalar({ kind, digits = USUAL_DIGITS }: ScalarField): StoredScalar {
  return kind === 'decimal' ? storedDecimal(digits) : SCALARS[kind];
}

function storedDecimal(digits: Digits): StoredScalar {
  const unscale = toUnscaled(digits);
  const size = sizeOfPrecision(digits.precision);
  const annotation = { ...digits, converted_type: 'DECIMAL', logical_type: { type: 'DECIMAL', ...digits } } as const;
  if (size <= 4)
    return { element: { type: 'INT32', ...annotation }, write: (value, out) => out.int32(Number(unscale(value))) };
  if (size <= 8)
    return { element: { type: 'INT64', ...annotation }, write: (value, out) => writeInt64(out, unscale(value)) };
  return {
    element: { type: 'FIXED_LEN_BYTE_ARRAY', type_length: size, ...annotation },
    write: (value, out) => writeUnscaled(out, unscale(value), size),
  };
}
