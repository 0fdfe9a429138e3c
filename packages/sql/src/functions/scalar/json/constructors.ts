// Making JSON text.

import { asCall, callOf, type Expression } from '../../../plan/expression.ts';
import { isComposite, partTypesOf } from '../../../types/coercion.ts';
import { DOUBLE, INT, isKind, type SqlType, STRING, withNullable } from '../../../types/sql-type.ts';
import { jsonOf, quoteJson } from '../../../values/json.ts';
import { textOf } from '../../../values/text.ts';
import type { Exact, Value } from '../../../values/value.ts';
import type { Implementation, ScalarFunction } from '../../contract.ts';
import { notNull, plain, type Scalars, text } from '../../overloads.ts';
import { JsonNumber, objectText, parseJson, writeJson } from './document.ts';

type Write = (value: Value) => string;
type Values = readonly Value[];

/** Unlike the JSON format, it sorts the members of an object. */
function jsonWriter(type: SqlType): Write {
  const write = (isComposite(type) ? compositeWriter(type) : scalarWriter(type)) as Write;
  return (value) => (value === null ? 'null' : write(value));
}

function scalarWriter(type: SqlType): (value: never) => string {
  const write = jsonOf(type.kind === 'FLOAT' ? DOUBLE : type, { isoTimestamps: true, plainDecimals: true });
  if (!isKind(type, 'DECIMAL', 'FLOAT', 'DOUBLE')) return write;
  return (value: Exact) => (Number.isFinite(Number(value)) ? String(new JsonNumber(write(value))) : write(value));
}

function compositeWriter(type: SqlType): (value: never) => string {
  const parts = partTypesOf(type).map(jsonWriter);
  if (type.kind === 'ARRAY') return (values: Values) => `[${values.map(parts[0]).join(',')}]`;
  if (type.kind === 'ROW')
    return (values: Values) => objectText(values.map((value, i) => [type.fields[i].name, parts[i](value)]));
  const [keyText, write] = [textOf(partTypesOf(type)[0], 'UTC'), parts[1] ?? jsonWriter(INT)];
  return (entries: Values[]) => objectText(entries.map(([key, value]) => [keyText(requireKey(key)), write(value)]));
}

function requireKey(key: Value): string {
  if (key === null) throw new TypeError('A key of a JSON object cannot be NULL');
  return key as string;
}

/** What another of these functions made is JSON already. They resolve to calls, so that they are not yet folded. */
export function asJson(arg: Expression): Expression {
  if (asCall(arg, 'JSON_OBJECT', 'JSON_ARRAY', 'JSON')) return arg;
  return callOf('JSON_STRING', [arg], withNullable(STRING, arg.type.nullable));
}

function checkedJson(given: string): string | null {
  const value = parseJson(given);
  if (value !== undefined) return writeJson(value);
  if (given.trim() === '') return null;
  throw new RangeError(`JSON was given ${JSON.stringify(given.slice(0, 60))}, which is not JSON`);
}

function quote(given: string): string {
  const escape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return quoteJson(given)
    .replaceAll('/', '\\/')
    .replace(/[\x80-\uffff]/g, escape);
}

function unquote(given: string): string {
  const value = given.startsWith('"') && given.endsWith('"') ? parseJson(given) : undefined;
  return typeof value === 'string' ? value : given;
}

/** The first argument says what becomes of NULL. */
function container(name: string, usage: string, isKeyed: boolean, join: Implementation): ScalarFunction {
  return {
    usage,
    takesNulls: true,
    resolve([onNull, ...rest]) {
      const args = rest.map((arg, i) => (!isKeyed || i % 2 === 1 ? asJson(arg) : arg));
      return args.every((arg) => text.take(arg.type)) ? callOf(name, [onNull, ...args], notNull(STRING)) : undefined;
    },
    implement: () => join,
  };
}

function objectOf(onNull: string, ...texts: (string | null)[]): string {
  const members: [string, string][] = [];
  for (let i = 0; i < texts.length; i += 2) {
    if (texts[i + 1] !== null || onNull === 'NULL') members.push([requireKey(texts[i]), texts[i + 1] ?? 'null']);
  }
  return objectText(members);
}

function arrayOf(onNull: string, ...texts: (string | null)[]): string {
  return `[${texts.flatMap((json) => json ?? (onNull === 'NULL' ? 'null' : [])).join(',')}]`;
}

export const JSON_CONSTRUCTORS: Scalars = {
  JSON_OBJECT: container(
    'JSON_OBJECT',
    'JSON_OBJECT([KEY] key VALUE value, …[ NULL | ABSENT ON NULL])',
    true,
    objectOf,
  ),
  JSON_ARRAY: container('JSON_ARRAY', 'JSON_ARRAY(value, …[ NULL | ABSENT ON NULL])', false, arrayOf),
  JSON: {
    usage: 'JSON(text)',
    resolve: (args) => (args.length === 1 && text.take(args[0].type) ? callOf('JSON', args, STRING) : undefined),
    implement: () => checkedJson,
  },
  JSON_STRING: {
    usage: 'JSON_STRING(value)',
    resolve: (args) => (args.length === 1 ? asJson(args[0]) : undefined),
    implement: ({ args }) => jsonWriter(args[0].type),
  },
  JSON_QUOTE: plain('JSON_QUOTE(text)', [text], notNull(STRING), quote),
  JSON_UNQUOTE: plain('JSON_UNQUOTE(json)', [text], notNull(STRING), unquote),
};
