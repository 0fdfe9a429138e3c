// SQL's types as the JSON decoder takes them.

import {
  isPlainObject,
  NumberText,
  type OwnType,
  type QuickJson,
  showParsed,
  ValueFault,
} from '@millrace/connectors/formats';
import { type Generator, UsageError } from '@millrace/core';
import { INT, isInteger, isKind, isText, type RowField, type SqlType } from '../../types/sql-type.ts';
import { BITS } from '../../values/convert.ts';
import { readInteger } from '../../values/from-text.ts';
import { quoteJson } from '../../values/json.ts';
import type { Value } from '../../values/value.ts';
import { quickValue, type QuickTokens } from './quick-values.ts';
import { IF_INFERRED, misfitOf, misread, NOT_NULL, type Reading, textReader } from './text-values.ts';

/** The decoder finds the token itself. */
const TOKENS: QuickTokens = { number: 'true', scale: 'scale', time: () => 'true' };

export interface JsonReading extends Reading {
  /** Whether a value that cannot be read is NULL. */
  readonly ignoresErrors?: boolean;
  readonly needsEveryField?: boolean;
}

/** `name` is its path, for errors. */
export function jsonType(type: SqlType, name: string, reading: JsonReading): OwnType {
  const { read, ...parts } = presentType(type, name, reading);
  function convert(parsed: unknown): unknown {
    const value = parsed === null || parsed === undefined ? (type.nullable ? null : NOT_NULL) : read(parsed);
    if (value instanceof ValueFault) throw misread(value, showParsed(parsed), name, reading);
    return value;
  }
  function orNull(parsed: unknown): unknown {
    try {
      return convert(parsed);
    } catch (error) {
      if (error instanceof UsageError) return null;
      throw error;
    }
  }
  const ofNull: QuickJson[] = type.nullable ? [['null', 'true', 'null']] : [];
  const quick = (code: Generator): QuickJson[] => [...quickScalar(type, code, reading), ...ofNull];
  return {
    kind: 'own',
    convert: reading.ignoresErrors && type.nullable ? orNull : convert,
    quick,
    mayBeAbsent: type.nullable && !reading.needsEveryField,
    ...parts,
  };
}

/** Gives the values of the fields of `types`. `all` are those that an object may have. */
export function fieldsReader(
  types: ReadonlyMap<string, OwnType>,
  all: readonly RowField[],
  { needsEveryField, isExact }: JsonReading,
): (object: object) => unknown[] {
  const names = new Set(all.map(({ name }) => name));
  const wanted = [...types];
  return (object) => {
    const unknown = isExact ? Object.keys(object).find((name) => !names.has(name)) : undefined;
    if (unknown !== undefined)
      throw new UsageError(`has the field ${quoteJson(unknown)}, for which there is no column. ${IF_INFERRED}`);
    return wanted.map(([name, type]) => {
      if (Object.hasOwn(object, name)) return type.convert(Reflect.get(object, name));
      if (needsEveryField) throw new UsageError(`has no field ${quoteJson(name)}`);
      return type.convert(undefined);
    });
  };
}

export function allowedNames(all: readonly RowField[], { isExact }: JsonReading): string[] | undefined {
  return isExact ? all.map(({ name }) => name) : undefined;
}

/** The code for a field that an object lacks. Undefined leaves the record to `convert`, which says what is wrong. */
export function absent({ nullable }: SqlType): string | undefined {
  return nullable ? 'null' : undefined;
}

function quickScalar(type: SqlType, code: Generator, { isExact }: JsonReading): QuickJson[] {
  if (isText(type)) return [['string', 'true', 'held']];
  if (type.kind === 'BOOLEAN') return [['boolean', 'true', 'held']];
  const quick = quickValue(type, TOKENS, code);
  if (!quick) return [];
  const token = type.kind === 'TIMESTAMP_LTZ' ? 'zonedTime' : isKind(type, 'DATE', 'TIMESTAMP') ? 'time' : 'number';
  const long: QuickJson = ['numberText', isExact ? 'Math.abs(held) < 2 ** 53' : 'true', '+held'];
  return [[token, ...quick], ...(type.kind === 'DOUBLE' ? [long] : [])];
}

type PresentType = Pick<OwnType, 'items' | 'fields' | 'allowed' | 'make'> & { read: (parsed: unknown) => unknown };

function presentType(type: SqlType, name: string, reading: JsonReading): PresentType {
  const misfit = misfitOf(type);
  if (type.kind === 'ARRAY') {
    const items = jsonType(type.element, name, reading);
    return { items, read: (parsed) => (Array.isArray(parsed) ? parsed.map((item) => items.convert(item)) : misfit) };
  }
  if (type.kind === 'MAP' || type.kind === 'MULTISET') {
    const values = jsonType(type.kind === 'MAP' ? type.value : INT, name, reading);
    const entryOf = ([key, value]: [string, unknown]): unknown => [key, values.convert(value)];
    return { read: (parsed) => (isPlainObject(parsed) ? Object.entries(parsed).map(entryOf) : misfit) };
  }
  if (type.kind !== 'ROW') return { read: scalarReader(type, reading) };
  const fields = new Map(
    type.fields.map((field) => [field.name, jsonType(field.type, `${name}.${field.name}`, reading)]),
  );
  const readFields = fieldsReader(fields, type.fields, reading);
  return {
    fields,
    allowed: allowedNames(type.fields, reading),
    read: (parsed) => (isPlainObject(parsed) ? readFields(parsed) : misfit),
    make(_, variables) {
      const values = type.fields.map((field) => variables.get(field.name) ?? absent(field.type));
      return values.includes(undefined) ? 'undefined' : `[${values.join(', ')}]`;
    },
  };
}

function scalarReader(type: SqlType, reading: JsonReading): (parsed: unknown) => Value | ValueFault {
  if (isText(type)) return (parsed) => (typeof parsed === 'string' ? parsed : toJson(parsed));
  const read = textReader(type, reading);
  const misfit = misfitOf(type);
  // As in Flink, a number's fraction is cut off for these two.
  const cutBits = isInteger(type) && BITS[type.kind] >= 32 && !reading.isExact ? BITS[type.kind] : 0;
  const takesNumbers = !isKind(type, 'DATE', 'BINARY', 'VARBINARY');
  return (parsed) => {
    if (typeof parsed === 'string') return read(parsed);
    if (typeof parsed === 'boolean') return type.kind === 'BOOLEAN' ? parsed : misfit;
    if (!(parsed instanceof NumberText) || !takesNumbers) return misfit;
    if (cutBits === 0) return read(parsed.text);
    return (
      readInteger(/e/i.test(parsed.text) ? Math.trunc(Number(parsed.text)).toFixed() : parsed.text, cutBits) ?? misfit
    );
  };
}

function toJson(parsed: unknown): string {
  if (parsed instanceof NumberText) return parsed.text;
  if (Array.isArray(parsed)) return `[${parsed.map(toJson).join(',')}]`;
  if (!isPlainObject(parsed)) return JSON.stringify(parsed);
  const members = Object.entries(parsed).map(([name, value]) => `${quoteJson(name)}:${toJson(value)}`);
  return `{${members.join(',')}}`;
}
