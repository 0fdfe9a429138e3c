import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toJsonLine } from './json-line.ts';

test('plain data is written as JSON.stringify writes it, also beside a value that needs more', () => {
  fc.assert(
    fc.property(fc.jsonValue(), (value) => {
      expect(toJsonLine(value)).toBe(JSON.stringify(value));
      expect(toJsonLine([value, 1n])).toBe(`[${JSON.stringify(value)},1]`);
    }),
  );
});

test('what JSON.stringify would refuse or lose is kept', () => {
  const record = {
    id: 9007199254740993n,
    by: new Map([['a', new Set([NaN])]]),
    raw: Buffer.from('hi'),
    at: new Date(0),
  };
  expect(toJsonLine(record)).toBe(
    '{"id":9007199254740993,"by":[["a",["NaN"]]],"raw":"aGk=","at":"1970-01-01T00:00:00.000Z"}',
  );
  expect(toJsonLine(undefined)).toBe('null');
});
