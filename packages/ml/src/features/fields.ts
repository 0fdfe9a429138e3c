// Reads and checks the fields of users' records.

import { inspect } from 'node:util';
import { isTypedArray } from 'node:util/types';
import { UsageError } from '@millrace/core';

/** A boolean counts as 0 or 1, and an array as one feature for each of its numbers. */
export type Numeric = number | boolean | readonly number[] | Float32Array | Float64Array;

export type Category = string | number | boolean;

/** A field's name, or a position in a tuple. */
export type Field = string | number;

export function fieldOf(record: unknown, field: string): unknown {
  if (typeof record === 'object' && record !== null) return (record as Record<string, unknown>)[field];
  throw new Error(`A record must be an object with the field "${field}", not ${show(record)}`);
}

export function numberOf(record: unknown, field: string): number {
  return toNumber(fieldOf(record, field), field);
}

export function categoryOf(record: unknown, field: string): Category {
  const value = fieldOf(record, field);
  if (isCategory(value)) return value === 0 ? 0 : value;
  throw new Error(`"${field}" must be a string, a finite number or a boolean, not ${show(value)}`);
}

/** How many numbers each field holds. */
export function widthsOf(record: unknown, fields: readonly string[]): number[] {
  return fields.map((field) => {
    const value = fieldOf(record, field);
    if (isList(value) && value.length === 0) throw new Error(`"${field}" is empty`);
    return isList(value) ? value.length : 1;
  });
}

/** Writes the fields' numbers into `target`, from `at` on. */
export function readNumbers(
  record: unknown,
  fields: readonly string[],
  widths: readonly number[],
  target: Float64Array,
  at: number,
): void {
  for (let f = 0; f < fields.length; f++) {
    const value = fieldOf(record, fields[f]);
    if (!isList(value)) {
      target[at++] = toNumber(value, fields[f]);
      if (widths[f] !== 1) throw wrongWidth(fields[f], 1, widths[f]);
      continue;
    }
    if (value.length !== widths[f]) throw wrongWidth(fields[f], value.length, widths[f]);
    for (let i = 0; i < value.length; i++) target[at++] = toNumber(value[i], fields[f], i);
  }
}

export function wrongWidth(field: string, width: number, expected: number): Error {
  return new Error(`"${field}" has length ${width}, where other records have ${expected}`);
}

/** Booleans, then numbers, then strings by their code units, so that the order is the same everywhere. */
export function compareCategories(a: Category, b: Category): number {
  if (typeof a !== typeof b) return typeof a < typeof b ? -1 : 1;
  return a < b ? -1 : a > b ? 1 : 0;
}

export function requireCategories(list: readonly Category[], what: string, least: number): Category[] {
  if (Array.isArray(list) && list.every(isCategory) && list.length >= least && new Set(list).size === list.length)
    return [...list];
  throw new UsageError(`${what} must be a list of ${least} or more different strings, numbers or booleans`);
}

export function positionsOf<T>(list: readonly T[]): Map<T, number> {
  return new Map(list.map((item, at) => [item, at]));
}

export function show(value: unknown): string {
  return inspect(value, { depth: 0, maxArrayLength: 10, maxStringLength: 80, breakLength: Infinity, compact: true });
}

function toNumber(value: unknown, field: string, index?: number): number {
  if (Number.isFinite(value)) return value as number;
  if (typeof value === 'boolean') return Number(value);
  const remedy = typeof value === 'string' ? 'Convert it, or use oneHot()' : 'Filter such records out, or fill it in';
  const place = index === undefined ? field : `${field}[${index}]`;
  throw new Error(`"${place}" must be a finite number, not ${show(value)}. ${remedy}`);
}

function isCategory(value: unknown): value is Category {
  return typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value);
}

function isList(value: unknown): value is ArrayLike<unknown> {
  return typeof value === 'object' && (Array.isArray(value) || isTypedArray(value));
}
