import { Decimal, Timestamp } from '@millrace/core';
import fc from 'fast-check';
import { ByteWriter, parquetWriteBuffer } from 'hyparquet-writer';
import { writeRleBitPackedHybrid } from 'hyparquet-writer/src/encoding.js';
import { expect, test } from 'vitest';
import { Scanner } from '../binary/scanner.ts';
import { splitFileSource } from '../file/file-source.ts';
import { batchesIn, fileOf, inputOf, recordsIn, unexplainedFailure } from '../test-support/file-bytes.ts';
import { save } from '../test-support/folder.ts';
import { readBatches, sourceContext } from '../test-support/read.ts';
import { parquet } from './index.ts';
import { readHybrid } from './read/encodings.ts';

const roundTrip = async (records: unknown[], options = {}) =>
  recordsIn(parquet(), await fileOf(parquet(options), records));
const orNull = <T>(value: fc.Arbitrary<T>) => fc.option(value, { freq: 4 });
const struct = (fields: Record<string, fc.Arbitrary<unknown>>) => fc.record(fields, { noNullPrototype: true });
const rows = Array.from({ length: 30_000 }, (_, id) => ({
  id,
  kind: `kind ${id % 7}`,
  tags: id % 3 ? [id, null] : [],
}));

test('declared columns give back what was written, however nested', async () => {
  const columns = {
    id: 'bigint',
    text: 'string?',
    number: 'number',
    flag: 'boolean?',
    bytes: 'bytes?',
    day: 'date',
    at: 'timestamp(9)',
    small: 'decimal(9,2)',
    middle: 'decimal(18,2)',
    large: 'decimal(38,2)?',
    grid: [['integer?']],
    items: [{ name: 'string', sizes: new Map([['string', ['boolean']]] as const) }],
  } as const;
  const decimal = (digits: bigint) => fc.bigInt(1n - 10n ** digits, 10n ** digits - 1n).map((n) => new Decimal(n, 2));
  const list = <T>(item: fc.Arbitrary<T>) => orNull(fc.array(item, { maxLength: 3 }));
  const sizes = list(fc.tuple(fc.string(), list(fc.boolean()))).map((entries) => entries && new Map(entries));
  const row = struct({
    id: fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n),
    text: orNull(fc.oneof(fc.constantFrom('one long string', 'another'), fc.string({ unit: 'binary' }))),
    number: fc.double(),
    flag: orNull(fc.boolean()),
    bytes: orNull(fc.uint8Array().map((bytes) => Buffer.from(bytes))),
    day: fc.integer({ min: -1e6, max: 1e6 }).map((days) => new Date(days * 86_400_000)),
    at: fc.integer({ min: -9e12, max: 9e12 }).map((ms) => new Timestamp(ms, 1)),
    small: decimal(9n),
    middle: decimal(18n),
    large: orNull(decimal(38n)),
    grid: list(list(orNull(fc.maxSafeInteger()))),
    items: list(orNull(struct({ name: fc.string(), sizes }))),
  });
  const compression = fc.constantFrom('snappy', 'zstd', 'gzip', 'none' as const);
  await fc.assert(
    fc.asyncProperty(
      fc.array(row, { maxLength: 30, size: 'max' }),
      compression,
      fc.constantFrom(500, 1e6),
      async (records, compression, rowGroupSize) => {
        const format = parquet({ columns, compression, rowGroupSize });
        const withBad = records.flatMap((record) => [{ ...record, items: [{ name: 'x' }, { name: 1 }] }, record]);
        expect(await recordsIn(format, await fileOf(format, withBad, () => {}))).toStrictEqual(records);
      },
    ),
    { numRuns: 30 },
  );
});

test('packed numbers of every width are read', () => {
  for (let width = 1; width <= 31; width++) {
    const numbers = Array.from({ length: 16 }, (_, at) => (Math.imul(at + 1, 0x9e3779b1) >>> 0) % 2 ** width);
    const bits = numbers.reduceRight((all, number) => (all << BigInt(width)) | BigInt(number), 0n);
    const packed = Buffer.from(bits.toString(16).padStart(4 * width, '0'), 'hex').reverse();
    expect([...readHybrid(new Scanner(Buffer.of(5, ...packed)), width, new Int32Array(16), 2 ** width)]).toEqual(
      numbers,
    );
  }
  const out = new ByteWriter();
  writeRleBitPackedHybrid(out, Array(9).fill(5), 3);
  expect(() => readHybrid(new Scanner(Buffer.from(out.getBytes())), 3, new Int32Array(9), 5)).toThrow('only 5 exist');
});

test('a dictionary that outgrows its use is left in the middle of a group', async () => {
  const records = Array.from({ length: 45_000 }, (_, id) => ({
    text: id < 21_000 ? `same ${id % 3}` : `${id}`.repeat(20),
  }));
  expect(JSON.stringify(await roundTrip(records, { columns: { text: 'string' } }))).toBe(JSON.stringify(records));
});

test('parts and resumed reads give each row once', async () => {
  const bytes = await fileOf(parquet({ rowGroupSize: '100kB' }), rows);
  const format = parquet();
  const parts = await format.files!.divide!(inputOf(bytes), 3);
  expect(parts.length).toBe(3);
  const read = await Promise.all(parts.map((part) => recordsIn(format, bytes, {}, part)));
  expect(JSON.stringify(read.flat())).toBe(JSON.stringify(rows));
  expect(format.files!.locate(parts[1], 0, () => 0)).toEqual({ row: read[0].length + 1 });
  let had = 0;
  for (const { records, next } of await batchesIn(format, inputOf(bytes), parts[1])) {
    const rest = await recordsIn(format, bytes, {}, parts[1], next);
    had += records.length;
    expect([rest.length, rest[0]]).toEqual([read[1].length - had, read[1][had]]);
  }
  await expect(recordsIn(format, await fileOf(format, rows.slice(1)), {}, parts[1])).rejects.toThrow(
    'data has changed',
  );
});

test('only the chosen columns are read from the file', async () => {
  const bytes = await fileOf(parquet(), rows);
  const input = inputOf(bytes);
  const { read } = input.seekable;
  let taken = 0;
  input.seekable.read = (start, end) => ((taken += end - start), read(start, end));
  const batches = await batchesIn(parquet({ columns: ['kind'] }), input);
  expect(batches[0].records[1]).toEqual({ kind: 'kind 1' });
  expect(taken).toBeLessThan(bytes.length / 5);
  await expect(recordsIn(parquet({ columns: ['knd'] }), bytes)).rejects.toThrow(
    '"knd" is not in the file, which has id, kind, tags',
  );
});

test('a row that does not have the declared types is unreadable', async () => {
  const bytes = await fileOf(parquet(), [
    { a: 1, b: 2 },
    { a: null, b: 2 },
    { a: 2n ** 60n, b: 2 },
  ]);
  expect(await recordsIn(parquet({ columns: { b: 'bigint', a: 'integer', later: 'string?' } }), bytes)).toEqual([
    { b: 2n, a: 1, later: null },
    { fault: 'does not fit the columns: the field "a" must be an integer, not null' },
    { fault: expect.stringContaining("of the type 'bigint'") },
  ]);
});

test('a declared type is checked for every type that a column can have', async () => {
  const columnData = [
    { name: 'int', data: [1, null], type: 'INT32' },
    { name: 'float', data: [0.5, null], type: 'FLOAT' },
    { name: 'double', data: [0.5, null], type: 'DOUBLE' },
    { name: 'flag', data: [true, null], type: 'BOOLEAN' },
    { name: 'text', data: ['a', null], type: 'STRING' },
  ] as any;
  const plain = Buffer.from(parquetWriteBuffer({ columnData }));
  const annotated = await fileOf(parquet({ columns: { day: 'date?', price: 'decimal(9,2)?' } }), [
    { day: new Date(0), price: new Decimal(50n, 2) },
    {},
  ]);
  const fitting = { int: { integer: 1, number: 1 }, flag: { boolean: true }, text: { string: 'a' }, day: {} } as any;
  for (const name of ['float', 'double', 'price']) fitting[name] = { number: 0.5 };
  const unfit = { fault: expect.stringContaining('does not fit the columns') };
  for (const name in fitting) {
    for (const kind of ['integer', 'number', 'boolean', 'string'] as const) {
      const bytes = ['day', 'price'].includes(name) ? annotated : plain;
      const first = kind in fitting[name] ? { [name]: fitting[name][kind] } : unfit;
      expect(await recordsIn(parquet({ columns: { [name]: kind } }), bytes)).toEqual([first, unfit]);
    }
  }
});

test('a wide table with nulls among its repeated values is read', async () => {
  const cell = (row: number, column: number) => ((row + column) % 5 ? `value ${(row * column) % 11}` : null);
  const records = Array.from({ length: 700 }, (_, row) =>
    Object.fromEntries(Array.from({ length: 40 }, (_, column) => [`c${column}`, cell(row, column)])),
  );
  expect(JSON.stringify(await roundTrip(records))).toBe(JSON.stringify(records));
});

test('rows share no value that can be changed', async () => {
  const [first, second] = await roundTrip(Array(100).fill({ at: new Date(5), bytes: Buffer.of(1) }));
  first.at.setTime(0);
  first.bytes.fill(0);
  expect(second).toEqual({ at: new Date(5), bytes: Buffer.of(1) });
});

test('inferred columns hold every field and digit of the first records', async () => {
  const odd = JSON.parse('{"__proto__":{"a.b":1},"\\"]); throw 1; //":true}');
  const records = [
    { price: 1, id: 1, exact: 0.5, at: new Date(1), list: [], inner: {} },
    {
      price: 1.5,
      id: 2n ** 60n,
      exact: 2n ** 70n,
      at: new Timestamp(1, 1),
      list: [new Map([[1, 'a']])],
      inner: odd,
      late: 'x',
      none: null,
    },
  ];
  const read = await roundTrip(records);
  expect(read[0]).toMatchObject({ ...records[0], exact: Decimal.parse('0.5'), late: null });
  expect(read[1]).toEqual({ ...records[1], exact: new Decimal(2n ** 70n * 10n, 1) });
  expect(JSON.stringify(read[1].inner)).toBe(JSON.stringify(odd));
  expect(await roundTrip([])).toEqual([]);
});

test('a record that is changed after it was written stays as it was', async () => {
  function* reused(record = { list: [0] }) {
    for (; record.list[0] < 2; record.list[0]++) yield record;
  }
  expect(await recordsIn(parquet(), await fileOf(parquet(), reused()))).toEqual([{ list: [0] }, { list: [1] }]);
});

test.each([
  [[{ a: 1 }, { a: 'x' }], `"a" is the string 'x', where earlier records have a number`],
  [[{ a: new Set([1]) }], 'of a type that Parquet has'],
  [[{ a: NaN }, { a: 2n ** 60n }], 'neither a double nor 38 digits'],
  [[{ a: {} }], '"a" is an object with no fields'],
  [['text'], 'must be an object'],
  [[...rows.slice(0, 10_000), { id: 0.5 }], "not 0.5. They were inferred from the file's first 10000 records"],
  [[...rows.slice(0, 10_000), { id: 1, more: 1 }], '"more" is not in the schema'],
])('inference refuses case %#', async (records, fault) => {
  await expect(fileOf(parquet(), records)).rejects.toThrow(fault);
});

test('a file that is not whole says why', async () => {
  const bytes = await fileOf(parquet(), rows);
  const read = (bytes: Buffer) => expect(recordsIn(parquet(), bytes)).rejects;
  await read(Buffer.alloc(0)).toThrow('data is empty');
  await read(Buffer.from('id,kind\n')).toThrow('is not a Parquet file');
  await read(Buffer.from('PAR1')).toThrow('is cut short');
  await read(bytes.subarray(0, -100)).toThrow('is cut short');
  await read(Buffer.from(bytes).fill(255, bytes.length - 8, bytes.length - 4)).toThrow(
    'corrupt Parquet footer: it claims 4294967295 bytes',
  );
  await read(Buffer.from(bytes).fill(255, 100_000, 100_004)).toThrow(
    'row 20001 cannot be read: in the column "id", the checksum of a page is wrong',
  );
  await expect(
    recordsIn(parquet(), await fileOf(parquet(), [{ a: 'x'.repeat(2000) }]), { maxRecordBytes: 1024 }),
  ).rejects.toThrow('the limit is 1 KiB');
});

test('any damage to a file without checksums is explained', async () => {
  const some = rows.slice(0, 40);
  const columnData = [
    { name: 'id', data: some.map(({ id }) => id), type: 'INT32', encoding: 'DELTA_BINARY_PACKED' },
    { name: 'kind', data: some.map(({ kind }) => kind), type: 'STRING' },
    { name: 'text', data: some.map(({ kind }) => kind), type: 'STRING', encoding: 'DELTA_BYTE_ARRAY' },
  ] as any;
  const files = [Buffer.from(parquetWriteBuffer({ columnData, codec: 'UNCOMPRESSED' })), await fileOf(parquet(), some)];
  expect((await recordsIn(parquet(), files[0]))[9]).toEqual({ id: 9, kind: 'kind 2', text: 'kind 2' });
  const format = parquet();
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...files), fc.noBias(fc.nat()), fc.nat(255), async (bytes, place, byte) => {
      const at = place % bytes.length;
      expect(await unexplainedFailure(format, Buffer.from(bytes).fill(byte, at, at + 1))).toBeUndefined();
    }),
    { numRuns: 1000 },
  );
});

test('mistakes in the options are refused at once', async () => {
  expect(() => parquet({ columns: { a: { b: 'int' } } } as any)).toThrow('The column "a.b" of parquet');
  expect(() => parquet({ columns: [] })).toThrow('a list of names');
  expect(() => parquet({ compression: 'lzo' } as any)).toThrow("not 'lzo'");
  expect(() => parquet({ colums: [] } as any)).toThrow("not 'colums'");
  await expect(fileOf(parquet({ columns: ['a'] }), [])).rejects.toThrow('give the columns their types');
});

test.each([1, 3])('a source tells how far it is in each of %i splits, by their rows', async (count) => {
  const path = save('rows.parquet', await fileOf(parquet({ rowGroupSize: '16KiB' }), rows));
  const source = splitFileSource({ path, format: parquet() }, 1);
  const splits = await source.splits(count, sourceContext);
  expect(splits).toHaveLength(count);
  for (const split of splits) {
    const steps: { rows: number; share: number }[] = [];
    for await (const { records, next } of readBatches(source, split)) {
      const { read, total } = source.extent!(split, next as never);
      steps.push({ rows: (steps.at(-1)?.rows ?? 0) + records.length, share: read / total });
    }
    expect(steps.length).toBeGreaterThan(2);
    for (const { rows, share } of steps) expect(share).toBeCloseTo(rows / steps.at(-1)!.rows);
  }
});
