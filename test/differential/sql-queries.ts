import type { QueryOptions } from '../sql/test-support/sql.ts';

/** Each query must give the same types and the same final rows on Flink. */
export const QUERIES: Record<string, QueryOptions & { readonly queries: readonly string[] }> = {
  'types that meet': {
    tables: {
      t: {
        columns: 'i INT, b BIGINT, d DECIMAL(5, 2), s VARCHAR(3)',
        rows: [
          [1, 1n, '1.00', 'a'],
          [2, 3n, '2.50', 'bc'],
          [null, null, null, null],
        ],
      },
    },
    queries: [
      "SELECT i, s FROM t UNION SELECT d, 'long' FROM t",
      "SELECT * FROM (VALUES (1, 'a'), (2.5, 'bc'), (3000000000, 'def'))",
      'SELECT l.s, r.s AS other FROM t l JOIN t r ON l.b = r.d',
    ],
  },
};
