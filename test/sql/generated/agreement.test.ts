// Generated queries over generated changelogs give DuckDB's rows. `npm run test:queries` tries 2,400 of them.

import { describe, expect, test } from 'vitest';
import { checkBatchCase, checkCase } from './agreement.ts';

const CASES_PER_TEST = 20;
const isLong = import.meta.env.MODE === 'long';

describe.each([
  { mode: 'streaming', check: checkCase, cases: isLong ? 2000 : 200 },
  { mode: 'batch', check: checkBatchCase, cases: isLong ? 400 : 60 },
])('$mode', ({ check, cases }) => {
  const first = cases * (Number(process.env.SEED ?? 1) - 1);
  test.each(Array.from({ length: cases / CASES_PER_TEST }, (_, i) => first + i * CASES_PER_TEST))(
    'cases from %i',
    async (start) => {
      let rows = 0;
      for (let seed = start; seed < start + CASES_PER_TEST; seed++) rows += await check(seed);
      expect(rows).toBeGreaterThan(0);
    },
  );
});
