import fc from 'fast-check';
import { Decimal, UsageError } from '@millrace/core';
import { expect, expectTypeOf, test } from 'vitest';
import { ENCODINGS, endOfPrefix } from './bytes.ts';
import { deletePaths } from './paths.ts';
import { hbaseLookup, hbaseSink, hbaseSource } from './streams.ts';

const TABLE = { url: 'http://127.0.0.1:1', table: 'users', families: { info: { age: 'int' }, tags: 'long' } } as const;

test.each<[object, string]>([
  [{ tabel: 'x' }, "not 'tabel'"],
  [{ table: 'a/schema' }, "not 'a/schema'"],
  [{ url: 'localhost:2181' }, 'starts with http://'],
  [{ url: [] }, 'is empty'],
  [{ keyType: 'number' }, 'The type of the row key must be one of'],
  [{ families: {} }, 'families must be names with types'],
  [{ families: { 'a:b': 'int' } }, 'has no colon'],
  [{ families: { key: 'int' } }, "cannot be named 'key'"],
  [{ families: { a: { b: 'integer' } } }, 'The type of the cell a:b must be one of'],
])('%j is refused at once', (wrong, message) => {
  const options: any = { ...TABLE, ...wrong };
  const uses = [hbaseSource, hbaseSink, (given: any) => hbaseLookup({ ...given, key: String, join: String })];
  for (const use of uses) {
    expect(() => use(options)).toThrow(UsageError);
    expect(() => use(options)).toThrow(message);
  }
});

test('wrong bounds are refused at once', () => {
  expect(() => hbaseSource({ ...TABLE, prefix: 'a', to: 'b' })).toThrow('either a prefix');
  expect(() => hbaseSource({ ...TABLE, keyType: 'int', from: -1, to: 1 })).toThrow('negative numbers last');
  expect(() => hbaseSource({ ...TABLE, from: 1 as any })).toThrow('from is wrong: the row key must be a string');
});

test("a row's type follows from its families", () => {
  hbaseLookup({
    ...TABLE,
    keyType: 'long',
    key: (id: number) => id,
    join(_, row) {
      expectTypeOf(row!.key).toEqualTypeOf<bigint>();
      expectTypeOf(row!.info).toEqualTypeOf<{ age: number | null }>();
      expectTypeOf(row!.tags).toEqualTypeOf<Record<string, bigint>>();
    },
  });
  // @ts-expect-error An age is a number.
  hbaseSink({ ...TABLE, row: (key: string) => ({ key, info: { age: key } }) });
});

test('a decimal of any size and scale reads as it was written', () => {
  const decimals = fc.tuple(fc.bigInt(), fc.nat(40)).map(([unscaled, scale]) => new Decimal(unscaled, scale));
  const { write, read } = ENCODINGS.decimal;
  fc.assert(fc.property(decimals, (value) => void expect(read(write(value))).toEqual(value)));
  expect(read('\xff\xff\xff\xfe\x07').toString()).toBe('700');
  expect(() => read('some text')).toThrow('is not a decimal number');
});

test('a number is never cut to fit', () => {
  expect(() => ENCODINGS.int.write(2 ** 31)).toThrow('to 2147483647');
  expect(() => ENCODINGS.short.write(1.5)).toThrow('a whole number');
  expect(() => ENCODINGS.long.write(2n ** 63n)).toThrow('64 bits');
});

test('a prefix ends where its last byte that can grow has grown', () => {
  expect(['ab', 'a\xff\xff', '\xff', ''].map(endOfPrefix)).toEqual(['ac', 'b', undefined, undefined]);
});

test('a delete of many columns is divided between URLs that a proxy takes', () => {
  const columns = Array.from({ length: 3000 }, (_, at) => `f:${at}`);
  const paths = deletePaths('key', columns, 1);
  expect(Math.max(...paths.map(({ length }) => length))).toBeLessThan(8000);
  const named = paths.flatMap((path) => path.split('/')[2].split(','));
  expect(named.map((part) => Buffer.from(part, 'base64url').toString())).toEqual(columns);
});
