// Generated queries over generated changelogs give DuckDB's rows. `npm run test:differential` tries 2,000 of them.

import { expect, test } from 'vitest';
import { checkCase } from './agreement.ts';

const CASES_PER_TEST = 20;
const cases = import.meta.env.MODE === 'differential' ? 2000 : 60;
const first = cases * (Number(process.env.SEED ?? 1) - 1);

test.each(Array.from({ length: cases / CASES_PER_TEST }, (_, i) => first + i * CASES_PER_TEST))(
  'cases from %i',
  async (start) => {
    let rows = 0;
    for (let seed = start; seed < start + CASES_PER_TEST; seed++) rows += await checkCase(seed);
    expect(rows).toBeGreaterThan(0);
  },
);
