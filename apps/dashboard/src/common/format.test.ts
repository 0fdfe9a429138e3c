import { expect, test } from 'vitest';
import { formatBytes, formatDuration, formatRate, formatShortDuration, formatWatermark, zoneName } from './format.ts';

test('a rate has at most three digits', () => {
  expect([0, 0.54, 812.4, 1_254_000].map(formatRate)).toEqual(['0/s', '0.5/s', '812/s', '1.25M/s']);
});

test('a duration has its two largest units', () => {
  const formatted = [-5, 59_999, 185_000, 3_600_000, 90_000_000].map(formatDuration);
  expect(formatted).toEqual(['0 ms', '59 s', '3 min 5 s', '1 h 0 min', '1 d 1 h']);
});

test('a size has the largest unit that fits', () => {
  expect([0, 1023, 1536, 2 ** 30].map(formatBytes)).toEqual(['0 B', '1,023 B', '1.5 KiB', '1 GiB']);
});

test('a short duration keeps its tenths of a second', () => {
  expect([12, 1540, 10_000, 600_000].map(formatShortDuration)).toEqual(['12 ms', '1.5 s', '10 s', '10 min']);
});

test('a watermark of another day has its date and zone', () => {
  const time = Date.UTC(2015, 4, 17, 12);
  expect(formatWatermark(time)).toContain('May 2015');
  expect(formatWatermark(time)).toContain(zoneName(time));
});

test('a watermark need not be a date', () => {
  const formatted = [null, Number.MAX_SAFE_INTEGER, 1.7e18].map(formatWatermark);
  expect(formatted).toEqual(['None', 'End of input', '1700000000000000000 ms']);
});
