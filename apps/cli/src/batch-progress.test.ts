import { expect, test } from 'vitest';
import { describeProgress } from './batch-progress.ts';

test.each([
  [{ read: 0.456, msLeft: 11_200 }, 'Stage 2 of 3, 45% read, about 12 s left'],
  [{ read: 0.1, msLeft: 600_000 }, 'Stage 2 of 3, 10% read, about 10 min left'],
  [{ round: 7 }, 'Stage 2 of 3, round 7'],
  [{ stage: 3 }, 'Committing the output'],
])('%j', (known, line) => {
  expect(describeProgress({ stage: 1, stages: 3, round: null, read: null, msLeft: null, ...known })).toBe(line);
});
