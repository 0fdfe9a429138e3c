import { expect, test } from 'vitest';
import { beyondRetention } from './retention.ts';

test.each([
  ['within both bounds', [1, 2, 3], []],
  ['too many', [1, 2, 3, 4, 5], [1, 2]],
  ['too large', [60, 30, 40], [60]],
  ['the newest is too large alone', [1, 500], [1]],
])('%s', (_, sizes, expired) => {
  const ended = sizes.map((bytes) => ({ bytes }));
  expect(beyondRetention(ended, { jobs: 3, bytes: 100 }).map(({ bytes }) => bytes)).toEqual(expired);
});
