// Text as bytes, digits and digests.

import { createHash } from 'node:crypto';
import { isBinary } from '../../../types/coercion.ts';
import { BIGINT, BOOLEAN, BYTES, INT, isInteger, isText, type SqlType, STRING } from '../../../types/sql-type.ts';
import { readDouble } from '../../../values/from-text.ts';
import type { Exact, Value } from '../../../values/value.ts';
import type { ScalarFunction } from '../../contract.ts';
import {
  either,
  integer,
  long,
  notNull,
  numeric,
  type Parameter,
  plain,
  type Scalars,
  such,
  takes,
  text,
} from '../../overloads.ts';

const BASE64 = /^(?:[A-Za-z\d+/]{4})*(?:[A-Za-z\d+/]{2}(?:==)?|[A-Za-z\d+/]{3}=?)?$/;

const textOrBytes = such((type) => isText(type) || isBinary(type), STRING);

/** A function of the bytes of its first argument, which for text are those of UTF-8. */
function ofBytes(
  usage: string,
  result: SqlType,
  apply: (bytes: Buffer, second: never) => Value,
  ...rest: Parameter[]
): ScalarFunction {
  return {
    usage,
    resolve: takes([textOrBytes, ...rest], notNull(result)),
    implement({ args }) {
      const encoding = isText(args[0].type) ? 'utf8' : 'latin1';
      return (given: string, second: never) => apply(Buffer.from(given, encoding), second);
    },
  };
}

function digest(name: string, length: number): ScalarFunction {
  const result: SqlType = { kind: 'CHAR', length, nullable: false };
  return ofBytes(`${name}(text)`, result, (given) => createHash(name).update(given).digest('hex'));
}

function sha2(given: Buffer, bits: number): string {
  if (![224, 256, 384, 512].includes(bits)) throw new RangeError(`SHA2 has 224, 256, 384 or 512 bits, not ${bits}`);
  return createHash(`sha${bits}`).update(given).digest('hex');
}

function fromBase64(given: Buffer): string {
  const digits = given.toString('latin1');
  if (!BASE64.test(digits)) throw new RangeError(`${JSON.stringify(digits.slice(0, 60))} is not Base64`);
  return Buffer.from(digits, 'base64').toString();
}

/** As in Flink, the first of an odd number of digits counts as 0. */
function unhex(digits: string): string | null {
  if (/[^\da-f]/i.test(digits)) return null;
  return Buffer.from(digits.length % 2 === 0 ? digits : `00${digits.slice(1)}`, 'hex').toString('latin1');
}

function hashCode(value: Exact | string): number {
  if (typeof value !== 'string') return Number(BigInt.asIntN(32, BigInt(value) ^ (BigInt(value) >> 32n)));
  let hash = 0;
  for (let i = 0; i < value.length; i++) hash = (Math.imul(hash, 31) + value.charCodeAt(i)) | 0;
  return Math.abs(hash) | 0;
}

/** False for NULL. */
function looksLike(
  name: string,
  ofText: (given: string) => boolean,
  ofNumbers: (type: SqlType) => boolean,
): ScalarFunction {
  return {
    usage: `${name}(value)`,
    takesNulls: true,
    resolve: either(takes([text], notNull(BOOLEAN)), takes([numeric], notNull(BOOLEAN))),
    implement:
      ({ args }) =>
      (value: Value) =>
        typeof value === 'string' ? ofText(value) : value !== null && ofNumbers(args[0].type),
  };
}

export const ENCODINGS: Scalars = {
  ASCII: plain('ASCII(text)', [text], notNull(INT), (given: string) => given.codePointAt(0) ?? 0),
  CHR: plain('CHR(code)', [long], STRING, (code: Exact) =>
    code < 0 ? '' : String.fromCharCode(Number(BigInt(code) & 255n)),
  ),
  HEX: {
    usage: 'HEX(integer or text)',
    resolve: either(takes([long], notNull(STRING)), takes([text], notNull(STRING))),
    implement: () => (value: Exact | string) =>
      (typeof value === 'string'
        ? Buffer.from(value).toString('hex')
        : BigInt.asUintN(64, BigInt(value)).toString(16)
      ).toUpperCase(),
  },
  UNHEX: plain('UNHEX(text)', [text], BYTES, unhex),
  TO_BASE64: ofBytes('TO_BASE64(text)', STRING, (given) => given.toString('base64')),
  FROM_BASE64: ofBytes('FROM_BASE64(text)', STRING, fromBase64),
  MD5: digest('MD5', 32),
  SHA1: digest('SHA1', 40),
  SHA224: digest('SHA224', 56),
  SHA256: digest('SHA256', 64),
  SHA384: digest('SHA384', 96),
  SHA512: digest('SHA512', 128),
  SHA2: ofBytes('SHA2(text, bits)', { kind: 'VARCHAR', length: 128, nullable: false }, sha2, integer),
  HASH_CODE: {
    usage: 'HASH_CODE(integer or text)',
    resolve: either(takes([text], notNull(INT)), takes([such(isInteger, BIGINT)], notNull(INT))),
    implement: ({ args: [{ type }] }) => (isText(type) || type.kind === 'BIGINT' ? hashCode : Number),
  },
  IS_DIGIT: looksLike('IS_DIGIT', (given) => /^\p{Nd}+$/u.test(given), isInteger),
  IS_ALPHA: looksLike(
    'IS_ALPHA',
    (given) => /^\p{L}+$/u.test(given),
    () => false,
  ),
  IS_DECIMAL: looksLike(
    'IS_DECIMAL',
    (given) => readDouble(given) !== undefined,
    () => true,
  ),
};
