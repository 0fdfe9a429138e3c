import { ByteWriter, Decimal, Timestamp } from '@millrace/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cellWriter, valuesAt } from './cells.ts';
import { textReader } from './from-bytes.ts';
import { textParser } from './from-text.ts';
import type { Column } from './table.ts';
import { textPrinter } from './to-text.ts';

const wholes = fc.oneof(fc.bigInt(-999n, 999n), fc.bigInt(-(2n ** 54n), 2n ** 54n), fc.bigInt());
const dates = fc.oneof(
  fc.date({ noInvalidDate: true }),
  fc.date({ min: new Date(-1e12), max: new Date(1e13), noInvalidDate: true }),
);
const moments = fc
  .tuple(dates, fc.nat(999))
  .map(([date, micros]) => (micros % 2 ? new Timestamp(+date, 1000 * micros) : date));

test.each([
  ['integer', fc.maxSafeInteger()],
  ['bigint', wholes],
  ['decimal', fc.tuple(wholes, fc.nat(20)).map(([unscaled, scale]) => new Decimal(unscaled, scale))],
  ['instant', moments],
  ['text', fc.string({ unit: 'binary', maxLength: 60, size: 'max' })],
  ['text', fc.string({ maxLength: 60, size: 'max' })],
] as const)('the quick ways with %s agree with the plain ones', (kind, values) => {
  const column = { name: 'c', type: { kind } } as Column;
  const [write, read] = [cellWriter(column), textReader(column.type)];
  const property = fc.property(values as fc.Arbitrary<unknown>, (value) => {
    const out = new ByteWriter(1);
    write(out, value);
    const text = textPrinter(column)(value);
    expect(valuesAt(out.written(), 0, [column])).toEqual([text]);
    const asServed = kind === 'instant' ? text.replace('T', ' ').replace(/\.?0*( BC)?$/, '+00$1') : text;
    const bytes = Buffer.from(`12${asServed}34`);
    expect([read(bytes, 2, bytes.length - 2), textParser(column.type)(asServed)]).toEqual([value, value]);
  });
  fc.assert(property, { numRuns: 500 });
});
