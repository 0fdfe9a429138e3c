// Any file gives records, or an error that the connector shows as the file's fault.

import fc from 'fast-check';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { describe, expect, test } from 'vitest';
import { fileOf, recordsIn, unexplainedFailure } from '../../packages/connectors/src/test-support/file-bytes.ts';
import { avro } from '../../src/avro.ts';
import { csv, json } from '../../src/index.ts';
import { parquet } from '../../src/parquet.ts';
import { damaged, MANY } from './test-support/damage.ts';

const flat = Array.from({ length: 12 }, (_, i) => ({ id: i * 1001, name: `é "${i % 3}",\n`, at: new Date(i * 1e11) }));
const nested = flat.map((row, i) => ({ ...row, tags: i % 3 ? [{ weight: i / 4 }, null] : [], isOdd: i % 2 === 1 }));
const columns = { id: 'integer', name: 'string?', at: 'timestamp', price: 'decimal(18,2)?' } as const;
const WORDS = [...'{}[]",:;\\\r\n\t\uFEFF', '\\u', '\\ud800', '1e999', '-', 'null', '"__proto__":', '9'.repeat(400)];

const record = (name: string, fields: Record<string, unknown>) => ({
  type: 'record',
  name,
  fields: Object.entries(fields).map(([name, type]) => ({ name, type })),
});
const schema = record('Row', {
  id: 'long',
  name: ['null', 'string'],
  at: { type: 'long', logicalType: 'timestamp-millis' },
  tags: { type: 'array', items: ['null', record('Tag', { weight: 'double' })] },
  isOdd: 'boolean',
});

/** By another writer, which adds no checksums, so that the damage reaches the decoders of pages. */
const parquetFiles = (['UNCOMPRESSED', 'SNAPPY'] as const).flatMap((codec) =>
  [
    { data: flat.map(({ id }) => id), type: 'INT32', encoding: 'DELTA_BINARY_PACKED' },
    { data: flat.map(({ id }) => id / 7), type: 'DOUBLE', encoding: 'BYTE_STREAM_SPLIT' },
    { data: flat.map(({ name }) => name), type: 'STRING', encoding: 'RLE_DICTIONARY' },
    { data: flat.map(({ name }) => name), type: 'STRING', encoding: 'DELTA_BYTE_ARRAY' },
    { data: flat.map(({ name }) => name), type: 'STRING', encoding: 'DELTA_LENGTH_BYTE_ARRAY' },
    { data: nested.map(({ isOdd }, i) => (i % 5 ? isOdd : null)), type: 'BOOLEAN', encoding: 'RLE' },
    { data: flat.map(({ at }) => at), type: 'TIMESTAMP' },
  ].map((column: any) => Buffer.from(parquetWriteBuffer({ columnData: [{ name: 'a', ...column }], codec }))),
);

const priced = flat.map((row) => ({ ...row, price: row.id / 100 }));
const jsonFiles = [await fileOf(json(), nested), Buffer.from(JSON.stringify(priced, null, 1))];
const csvFiles = [await fileOf(csv(), priced), await fileOf(csv({ delimiter: ';' }), priced)];
const avroFiles = await Promise.all(
  (['none', 'deflate', 'snappy'] as const).map((compression) => fileOf(avro({ schema, compression }), nested)),
);

test.each([
  ['JSON', json(), jsonFiles],
  ['JSON with columns', json({ columns }), jsonFiles],
  ['CSV', csv(), csvFiles],
  ['CSV with columns', csv({ columns }), csvFiles],
  ['Avro', avro(), avroFiles],
  ['Avro with a schema to resolve', avro({ schema: record('Row', { id: 'double' }) }), avroFiles],
  ['Parquet', parquet(), [...parquetFiles, await fileOf(parquet(), nested)]],
])('damaged %s', async (_, format: any, samples) => {
  for (const sample of samples) expect(await recordsIn(format, sample)).toHaveLength(flat.length);
  await fc.assert(
    fc.asyncProperty(damaged(samples, WORDS), async (bytes) => {
      expect(await unexplainedFailure(format, bytes)).toBeUndefined();
    }),
    MANY,
  );
});

describe('an Avro schema', () => {
  /** Each level is a record of two of the level below. */
  const doubling = (levels: number): object =>
    record(`R${levels}`, levels === 0 ? {} : { a: doubling(levels - 1), b: `R${levels - 1}` });
  const decode = (schema: any, bytes: Buffer) => avro({ schema }).messages!.decode(bytes, 0, bytes.length);

  test('of nested empty records is read up to a limit', () => {
    expect(decode(doubling(1), Buffer.alloc(0))).toEqual({ a: {}, b: {} });
    expect(() => avro({ schema: doubling(60) as any })).toThrow('and the limit is 1000000');
  });

  test('cannot multiply them by the length of a list', () => {
    const sixtyThousand = Buffer.from('c0a90700', 'hex');
    expect(decode({ type: 'array', items: doubling(0) }, sixtyThousand)).toHaveLength(60_000);
    expect(() => decode({ type: 'array', items: doubling(14) }, sixtyThousand)).toThrow('its bytes cannot hold');
  });

  test('may hold itself only where it can end, and endless nesting is refused', () => {
    expect(() => avro({ schema: record('A', { a: 'A' }) as any })).toThrow('holds itself');
    const list = record('A', { next: ['null', record('B', { a: 'A' })] });
    expect(decode(list, Buffer.from([2, 0]))).toEqual({ next: { a: { next: null } } });
    expect(() => decode(list, Buffer.alloc(1e6, 2))).toThrow('it is nested too deeply');
  });
});
