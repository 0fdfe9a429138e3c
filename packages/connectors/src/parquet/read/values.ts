// What the values of a column mean, by its physical type and its annotation.

import { Decimal, formatSize } from '@millrace/core';
import type { SchemaElement } from 'hyparquet';
import { parseFloat16 } from 'hyparquet/src/convert.js';
import { readDecimal } from '../../binary/decimals.ts';
import { Malformed } from '../../binary/faults.ts';
import { joinHalves, type Scanner } from '../../binary/scanner.ts';
import { DAY_MS, fromEpoch, momentOf, type TimeUnit } from '../../binary/times.ts';
import { readUuid } from '../../binary/uuids.ts';
import type { Field } from '../columns.ts';

const JULIAN_DAY_OF_1970 = 2_440_588;
const TEXTS = ['UTF8', 'STRING', 'ENUM', 'JSON'];
/** A comparison would be a branch that the processor cannot guess. */
const BOOLEANS = [false, true];

export type ReadValue = (input: Scanner) => unknown;

/** `isText` says that plain bytes are strings, as old writers leave them. */
export function valueReader(element: SchemaElement, isText: boolean, limit: number): ReadValue {
  const { type, logical_type: logical, converted_type: converted = '', type_length: fixedSize = 0 } = element;
  const annotation = annotationOf(element);
  const isUnsigned = logical?.type === 'INTEGER' ? !logical.isSigned : converted.startsWith('UINT');
  const scale = logical?.type === 'DECIMAL' ? logical.scale : (element.scale ?? 0);
  switch (type) {
    case 'BOOLEAN':
      return (input) => BOOLEANS[input.byte()];
    case 'FLOAT':
      return (input) => input.float();
    case 'DOUBLE':
      return (input) => input.dataView().getFloat64(input.take(8), true);
    case 'INT32':
      if (annotation === 'DECIMAL') return (input) => new Decimal(BigInt(input.int32()), scale);
      if (annotation === 'DATE') return (input) => momentOf(input.int32() * DAY_MS);
      return isUnsigned ? (input) => input.int32() >>> 0 : (input) => input.int32();
    case 'INT64':
      if (annotation === 'DECIMAL') return (input) => new Decimal(BigInt(input.int64()), scale);
      if (annotation.startsWith('TIMESTAMP')) {
        const unit = logical?.type === 'TIMESTAMP' ? logical.unit : converted.replace('TIMESTAMP_', '');
        const toMoment = fromEpoch(unit.toLowerCase() as TimeUnit);
        return (input) => toMoment(input.int64());
      }
      return isUnsigned ? (input) => joinHalves(input.int32(), input.int32() >>> 0) : (input) => input.int64();
    case 'INT96':
      return readInt96;
    case 'BYTE_ARRAY':
    case 'FIXED_LEN_BYTE_ARRAY': {
      const sizeOf = type === 'BYTE_ARRAY' ? (input: Scanner) => readSize(input, limit) : () => fixedSize;
      if (annotation === 'DECIMAL') return (input) => readDecimal(input, sizeOf(input), scale);
      if (annotation === 'UUID') return readUuid;
      if (annotation === 'FLOAT16') return (input) => parseFloat16(input.view(2));
      return isText || TEXTS.includes(annotation)
        ? (input) => input.utf8(sizeOf(input))
        : (input) => input.copy(sizeOf(input));
    }
    default:
      throw new Malformed(`the column "${element.name}" has no known type`);
  }
}

/** Whether every value that is read for a column declared as `kind` is of that kind, and so needs no check. */
export function alwaysGives(element: SchemaElement, kind: Field['kind'] | undefined): boolean {
  const { type } = element;
  const annotation = annotationOf(element);
  if (annotation !== '' && !TEXTS.includes(annotation) && !annotation.startsWith('INT')) return false;
  if (type === 'INT32') return kind === 'integer' || kind === 'int32' || kind === 'number';
  if (type === 'FLOAT' || type === 'DOUBLE') return kind === 'number' || kind === 'float';
  return (type === 'BOOLEAN' && kind === 'boolean') || (type === 'BYTE_ARRAY' && kind === 'string');
}

function annotationOf({ logical_type: logical, converted_type: converted }: SchemaElement): string {
  return logical?.type ?? converted ?? '';
}

function readSize(input: Scanner, limit: number): number {
  const size = input.int32();
  if (size <= limit) return size;
  throw new Malformed(
    `a value claims ${size} bytes, and the limit is ${formatSize(limit)}. Raise maxRecordSize if that is meant`,
  );
}

/** The nanoseconds of a day, and then the day. */
function readInt96(input: Scanner): unknown {
  const nanoseconds = Number(input.int64());
  const milliseconds = Math.floor(nanoseconds / 1e6);
  return momentOf((input.int32() - JULIAN_DAY_OF_1970) * DAY_MS + milliseconds, nanoseconds - milliseconds * 1e6);
}
