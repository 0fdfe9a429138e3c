import type { QueryOptions } from '../sql/test-support/sql.ts';
import { AGGREGATES } from './sql-aggregates.ts';
import { ORDERING } from './sql-ordering.ts';

const TIMED = "k INT, v INT, s INT, ts AS TO_TIMESTAMP_LTZ(s, 0), WATERMARK FOR ts AS ts - INTERVAL '1' SECOND";

/** Each query must give the same types and the same final rows on Flink. */
export const QUERIES: Record<string, QueryOptions & { readonly queries: readonly string[] }> = {
  'aggregates and windows': AGGREGATES,
  ordering: ORDERING,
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
  joins: {
    tables: {
      l: {
        columns: TIMED,
        rows: [
          [1, 1, 10],
          [null, 2, 11],
          [2, null, 14],
          [1, 3, 17],
          [3, 1, 21],
        ],
      },
      r: {
        columns: TIMED,
        rows: [
          [1, 2, 10],
          [2, 1, 12],
          [null, null, 13],
          [1, 5, 16],
          [4, 1, 22],
        ],
      },
      nested: {
        columns: 'id INT, tags ARRAY<STRING>, points ARRAY<ROW<x INT, y INT>>, sizes MAP<STRING, INT>',
        rows: [
          [1, ['a', null], [{ x: 1, y: 2 }], new Map([['s', 5]])],
          [2, null, null, null],
        ],
      },
    },
    views: {
      latest:
        'SELECT k, v, ts FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY k ORDER BY ts DESC) AS n FROM r) WHERE n = 1',
      lw: "SELECT * FROM TABLE(TUMBLE(TABLE l, DESCRIPTOR(ts), INTERVAL '5' SECOND))",
      rw: "SELECT * FROM TABLE(TUMBLE(TABLE r, DESCRIPTOR(ts), INTERVAL '5' SECOND))",
    },
    queries: [
      'SELECT l.s, r.s AS other FROM l FULL JOIN r ON l.k IS NOT DISTINCT FROM r.k AND l.s < r.s',
      'SELECT s FROM l WHERE k NOT IN (SELECT k FROM r WHERE s <> 13)',
      "SELECT l.s, r.s AS other FROM l FULL JOIN r ON l.k = r.k AND r.ts >= l.ts - INTERVAL '2' SECOND AND r.ts < l.ts",
      'SELECT lw.s, rw.s AS other FROM lw FULL JOIN rw ON lw.k = rw.k AND lw.window_start = rw.window_start AND lw.window_end = rw.window_end',
      'SELECT l.s, r.v FROM l LEFT JOIN latest FOR SYSTEM_TIME AS OF l.ts AS r ON l.k = r.k',
      'SELECT id, tag, n FROM nested CROSS JOIN UNNEST(tags) WITH ORDINALITY AS u (tag, n)',
      'SELECT id, x, y FROM nested LEFT JOIN UNNEST(points) AS p (x, y) ON TRUE',
      'SELECT u.* FROM nested, UNNEST(sizes) AS u',
      'SELECT s, (SELECT COLLECT(s) FROM r WHERE r.k = l.k) FROM l',
      'SELECT l.s, r.v FROM l LEFT JOIN r ON l.k = r.k AND r.v = (SELECT MAX(v) FROM r)',
      'SELECT -s AS s FROM l ORDER BY s + 0 LIMIT 2',
      'SELECT PI, ts + INTERVAL v MINUTE FROM l',
      "SELECT window_start, COUNT(*) FROM SESSION(TABLE l, DESCRIPTOR(ts), INTERVAL '4' SECOND) WHERE s <> 14 GROUP BY window_start, window_end",
    ],
  },
};
