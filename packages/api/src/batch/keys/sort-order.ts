import { type ByteWriter, Generator, requireOneOf, requireOptions, UsageError } from '@millrace/core';
import { keySelector } from '../../key-selector.ts';
import { invert, writeOrdered } from './ordered-bytes.ts';

/** Written as a method, so that a stream can still stand in for one of wider records. */
type ValueOf<T> = { of(record: T): unknown }['of'];

/** A field, a position in a tuple, or a function. `null` and `undefined` are the least values, unless `nulls` says. */
export type SortKey<T, Field = keyof T> =
  | Field
  | ValueOf<T>
  | { readonly by: Field | ValueOf<T>; readonly descending?: boolean; readonly nulls?: 'first' | 'last' };

/** Writes bytes that compare as the records do. It throws what the user's functions throw. */
export type SortOrder = (out: ByteWriter, record: unknown) => void;

/** With no keys, records are compared themselves. */
export function sortOrder(keys: readonly unknown[], method: string): SortOrder {
  const generator = new Generator();
  const steps = (keys.length > 0 ? keys : [(record: unknown) => record]).map((key) => {
    const given = (typeof key === 'object' ? key : { by: key }) as Exclude<SortKey<unknown>, ValueOf<unknown>>;
    requireOptions(given, ['by', 'descending', 'nulls'], method);
    const { by, descending = false, nulls = descending ? 'last' : 'first' } = given;
    if (typeof descending !== 'boolean') throw new UsageError(`In ${method}, descending must be true or false`);
    const isNullLast = (requireOneOf(nulls, ['first', 'last'], 'nulls') === 'last') !== descending;
    const value = `${generator.bind(keySelector(by, method))}(record)`;
    const write = `${generator.bind(writeOrdered)}(out, ${value}, ${isNullLast});`;
    return descending ? `{ const from = out.length; ${write} ${generator.bind(invert)}(out, from); }` : write;
  });
  return generator.compile(`return function writeSortKey(out, record) { ${steps.join('\n')} }`);
}
