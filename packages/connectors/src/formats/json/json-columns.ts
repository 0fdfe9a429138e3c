// The types of JSON's fields: those of columns, and objects and lists of them.

import { type Generator, toJsonLine, UsageError } from '@millrace/core';
import { parseColumns, type Column, type ColumnType, type RowOf } from '../columns.ts';
import { numberAs, readValue } from '../values/read-value.ts';
import { quoted, ValueFault, type Spelling } from '../values/spelling.ts';
import type { Quick } from './scalar-code.ts';

type JsonType = ColumnType | JsonColumns | readonly [JsonType];

export interface JsonColumns {
  readonly [name: string]: JsonType;
}

export type JsonValueOf<Type> = Type extends ColumnType
  ? RowOf<{ value: Type }>['value']
  : Type extends readonly [infer Item]
    ? JsonValueOf<Item>[]
    : { -readonly [Name in keyof Type]: JsonValueOf<Type[Name]> };

/** Each has a `name` that is its path, as in `items.price`. */
export type FieldType =
  | Column
  | OwnType
  | { readonly kind: 'object'; readonly name: string; readonly fields: ReadonlyMap<string, FieldType> }
  | { readonly kind: 'list'; readonly name: string; readonly items: FieldType };

/** A type whose values have forms of the caller's own, as SQL's do. Its code does what `convert` does, only sooner. */
export interface OwnType {
  readonly kind: 'own';
  /** Takes parsed JSON whose numbers are `NumberText`. Throws a `UsageError`. */
  convert(parsed: unknown): unknown;
  /** The most usual first. */
  quick?(generator: Generator): readonly Quick[];
  /** Whether it is null in an object that lacks it. */
  readonly mayBeAbsent?: boolean;
  /** Of a list, which becomes an array. */
  readonly items?: OwnType;
  /** Of an object, which `make` builds from the variables of the fields that it has. */
  readonly fields?: ReadonlyMap<string, OwnType>;
  /** The only names that the object may have, if there are any that it may not. */
  readonly allowed?: readonly string[];
  make?(generator: Generator, variables: ReadonlyMap<string, string>): string;
}

/** A number that is not read yet, since its type says how. */
export class NumberText {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

export function toFieldType(type: JsonType, name = ''): FieldType {
  if (name !== '' && Array.isArray(type) && type.length === 1) {
    return { kind: 'list', name, items: toFieldType(type[0] as JsonType, name) };
  }
  if (!isPlainObject(type) || Object.keys(type).length === 0) {
    return parseColumns((name === '' ? type : { [name]: type }) as never, 'json()')[0];
  }
  const fields = Object.entries(type).map(
    ([key, field]) => [key, toFieldType(field, name ? `${name}.${key}` : key)] as const,
  );
  return { kind: 'object', name, fields: new Map(fields) };
}

export function isPlainObject(value: unknown): value is JsonColumns {
  return typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}

/** Takes parsed JSON whose numbers are `NumberText`. Throws a `UsageError`. */
export function toTyped(value: unknown, type: FieldType, spelling: Spelling): unknown {
  if (type.kind === 'own') return type.convert(value);
  const typed = value === undefined || value === null ? toMissing(type) : toPresent(value, type, spelling);
  if (!(typed instanceof ValueFault)) return typed;
  if (type.name === '') throw new UsageError(`is ${showParsed(value)}, and the columns need an object`);
  throw typed.toError(showParsed(value), `the field "${type.name}"`);
}

function toMissing(type: Exclude<FieldType, OwnType>): null | ValueFault {
  if (type.kind === 'object' || type.kind === 'list')
    return new ValueFault(`which needs ${type.kind === 'list' ? 'a list' : 'an object'}`);
  return type.isOptional
    ? null
    : new ValueFault(`which needs a value. If it may be missing, its type is '${type.kind}?'`);
}

function toPresent(value: unknown, type: Exclude<FieldType, OwnType>, spelling: Spelling): unknown {
  if (type.kind === 'list') {
    return Array.isArray(value)
      ? value.map((item) => toTyped(item, type.items, spelling))
      : new ValueFault('which is not a list');
  }
  if (type.kind === 'object') {
    if (!isPlainObject(value)) return new ValueFault('which is not an object');
    const fieldOf = (name: string): unknown => (Object.hasOwn(value, name) ? value[name] : undefined);
    return Object.fromEntries(
      Array.from(type.fields, ([name, field]) => [name, toTyped(fieldOf(name), field, spelling)]),
    );
  }
  if (value instanceof NumberText) return numberAs(value.text, type, spelling);
  if (typeof value === 'string') return readValue(value, type, spelling);
  return typeof value === 'boolean' && type.kind === 'boolean'
    ? value
    : new ValueFault(`which is not of the type ${type.kind}`);
}

export function showParsed(value: unknown): string {
  if (value instanceof NumberText) return quoted(value.text).slice(1, -1);
  if (typeof value === 'string') return quoted(value);
  if (typeof value === 'object' && value !== null) return Array.isArray(value) ? 'a list' : 'an object';
  return value === undefined ? 'nothing' : toJsonLine(value);
}
