import { toJsonLine, UsageError, type Source } from '@millrace/core';
import fc from 'fast-check';
import { expect, expectTypeOf, test } from 'vitest';
import { z } from 'zod';
import { fileSource } from '../file/file-source.ts';
import { save } from '../test-support/folder.ts';
import { readAll } from '../test-support/read.ts';
import type { Format } from './format.ts';
import { json } from './json.ts';

const read = (content: string, format: Format<any> = json()) =>
  readAll(fileSource({ path: save('in.jsonl', content), format }));

test.each(['{"item":"café"}\nnull\n', '\uFEFF{"item":"café"}\r\nnull', '\n \t\n  {"item":"café"} \r\n\r\nnull\n\n\n'])(
  '%j gives the same records',
  async (content) => {
    expect(await read(content)).toEqual([{ item: 'café' }, null]);
  },
);

test('bad JSON is a usage error with the file and the line', async () => {
  const error = await read('{"n":1}\n\n{"n":\n').catch((error) => error);
  expect(error).toBeInstanceOf(UsageError);
  expect(error.message).toMatch(/^Line 3 of .*in\.jsonl is not valid JSON/);
});

test('a schema gives the records and their type, and a misfit names the field', async () => {
  const format = json(z.object({ at: z.coerce.date(), items: z.array(z.object({ price: z.number() })) }));
  expectTypeOf(fileSource({ path: 'x', format })).toEqualTypeOf<Source<{ at: Date; items: { price: number }[] }>>();
  expect(await read('{"at":5,"items":[]}', format)).toEqual([{ at: new Date(5), items: [] }]);
  await expect(read('\n{"at":5,"items":[{"price":"3"}]}', format)).rejects.toThrow(
    /^Line 2 of .*in\.jsonl does not fit the schema: field "items\.0\.price": .*expected number/,
  );
});

test('refuses what is not a schema, an asynchronous schema, and a format that was not called', async () => {
  expect(() => json({ type: 'object' } as any)).toThrow('takes a Standard Schema validator');
  await expect(read('1', json(z.number().refine(async () => true)))).rejects.toThrow('is asynchronous');
  expect(() => fileSource({ path: 'x', format: json as any })).toThrow('needs a format such as json()');
});

test.each([
  ['9007199254740991', 9007199254740991],
  ['9007199254740993', 9007199254740993n],
  ['9007199254740993.0', 9007199254740993n],
  ['[-9007199254740993, 0.12345678901234568, 1e21]', [-9007199254740993n, 0.12345678901234568, 1e21]],
  ['{"12345678901234567890":"\\"12345678901234567890"}', { '12345678901234567890': '"12345678901234567890' }],
  ['{"a":"\\\\","b":12345678901234567890}', { a: '\\', b: 12345678901234567890n }],
  ['{"__proto__":12345678901234567890}', { ['__proto__']: 12345678901234567890n }],
])('reads %s exactly', (line, value) => {
  expect(json().parse(line)).toEqual(value);
});

test('large integers survive at any depth, beside any other value', () => {
  const large = fc.bigInt({ min: 2n ** 53n, max: 10n ** 30n }).chain((n) => fc.constantFrom(n, -n));
  const leaf = fc.oneof(large, large.map(String), fc.string(), fc.maxSafeInteger(), fc.constant(0.1 + 0.2));
  fc.assert(
    fc.property(fc.array(fc.dictionary(fc.string(), fc.oneof(leaf, fc.array(leaf)))), (value) => {
      expect(json().parse(toJsonLine(value))).toEqual(value);
    }),
    { seed: 1 },
  );
});

test('a schema that wants a number does not get a rounded one', async () => {
  await expect(read('{"id":9007199254740993}', json(z.object({ id: z.number() })))).rejects.toThrow(/"id".*bigint/);
});
