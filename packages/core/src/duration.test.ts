import { expect, test } from 'vitest';
import { formatDuration, toMilliseconds } from './duration.ts';

test.each([
  [0, '0ms'],
  [250, '250ms'],
  [59_000, '59s'],
  [90_000, '90s'],
  [300_000, '5m'],
  [7_200_000, '2h'],
  [86_400_000, '1d'],
])('%i ms is %s', (milliseconds, text) => {
  expect(formatDuration(milliseconds)).toBe(text);
  expect(toMilliseconds(text, 'size')).toBe(milliseconds);
});

test('a fraction is exact', () => {
  expect(toMilliseconds('1.1s', 'size')).toBe(1100);
});

test.each([-1, 0.5, NaN, Infinity, '5', '-5s', '0.5ms', undefined])('%s is refused by name', (duration) => {
  expect(() => toMilliseconds(duration, 'size')).toThrow('size must be a whole number of milliseconds');
});
