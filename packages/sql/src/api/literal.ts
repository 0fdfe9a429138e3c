import { inspect } from 'node:util';
import { Decimal, Timestamp, UsageError } from '@millrace/core';
import { quoteText } from '../session/ddl-text.ts';

const INT_LIMIT = 2 ** 31;

/** A number is an INT or a DOUBLE, so that arithmetic with it gives a number again. A Date is an instant. */
export function literalOf(value: unknown): string {
  if (value === null) return 'NULL';
  if (typeof value === 'string') return quoteText(value);
  if (typeof value === 'boolean') return value ? 'TRUE' : 'FALSE';
  if (typeof value === 'bigint' && BigInt.asIntN(64, value) === value) return `CAST(${value} AS BIGINT)`;
  if (typeof value === 'number') {
    if (Number.isInteger(value) && Math.abs(value) < INT_LIMIT) return String(value);
    return Number.isFinite(value) ? value.toExponential() : `CAST('${value}' AS DOUBLE)`;
  }
  if (value instanceof Decimal) return value.toString().replace(/^-?\d+$/, '$&.0');
  if (value instanceof Uint8Array) return `X'${Buffer.from(value).toString('hex')}'`;
  if (value instanceof Date && !Number.isNaN(value.getTime())) return `TO_TIMESTAMP_LTZ(${value.getTime()}, 3)`;
  if (Array.isArray(value) && value.length > 0) return `ARRAY[${value.map(literalOf).join(', ')}]`;
  const advice = value instanceof Timestamp ? '. Give it as a Date, or as text with a CAST' : '';
  throw new UsageError(`${inspect(value, { depth: 0 })} cannot be a value in SQL${advice}`);
}
