// Queries that go by the order of rows.

import { draw } from '../../bench/jobs/hash.ts';

const ranked = (columns: string, window: string, condition: string, from = 't') =>
  `SELECT ${columns} FROM (SELECT *, ROW_NUMBER() OVER (${window}) AS n FROM ${from}) WHERE ${condition}`;
const over = (calls: readonly string[], frame: string, from = 't') =>
  `SELECT id, ${calls.map((call) => `${call} OVER w`).join(', ')} FROM ${from} WINDOW w AS (PARTITION BY k ORDER BY ts ${frame})`;
const match = (clauses: string) => `SELECT * FROM t MATCH_RECOGNIZE (PARTITION BY k ORDER BY ts, id DESC ${clauses})`;

const TOTALS = ['COUNT(*)', 'SUM(v)', 'AVG(v)', 'MIN(v)', 'COUNT(DISTINCT v)'];
const PLACES = 'MEASURES FIRST(id) AS began, LAST(id) AS ended, COUNT(B.id) AS bs';
const STEPS = 'DEFINE A AS v < 6, B AS v BETWEEN 2 AND 7, C AS v > 5';

export const ORDERING = {
  tables: {
    t: {
      columns: "id INT, k INT, v INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts - INTERVAL '1' MINUTE",
      // Times often tie, and are a little out of order.
      rows: Array.from({ length: 120 }, (_, id) => [
        id,
        draw(1, id, 2),
        draw(2, id, 12) === 0 ? null : draw(3, id, 10),
        new Date(1000 * (1 + (id >> 1) + draw(4, id, 3))),
      ]),
    },
  },
  queries: [
    ranked('id, n', 'PARTITION BY k ORDER BY v DESC', 'n BETWEEN 2 AND 5'),
    ranked('id, n', 'PARTITION BY v ORDER BY ts', 'n = 1'),
    ranked('id, n', 'PARTITION BY v ORDER BY ts DESC', 'n = 1'),
    ranked(
      'window_end, id',
      'PARTITION BY window_start, window_end ORDER BY ts DESC',
      'n = 1',
      "TABLE(TUMBLE(TABLE t, DESCRIPTOR(ts), INTERVAL '4' SECOND))",
    ),
    over(TOTALS, 'ROWS 3 PRECEDING'),
    over(TOTALS, "RANGE INTERVAL '2' SECOND PRECEDING"),
    over(['ROW_NUMBER()'], ''),
    // These rows have different times. Flink gives all rows of one time the LAG of the last of them.
    over(['LAG(v)', 'LAG(id, 2)'], '', 't WHERE MOD(id, 6) = 0'),
    over(['FIRST_VALUE(v)', 'LAST_VALUE(v)'], 'ROWS UNBOUNDED PRECEDING'),
    match(`${PLACES} PATTERN (A B* C) ${STEPS}`),
    match(`${PLACES} AFTER MATCH SKIP PAST LAST ROW PATTERN (A B*? C) ${STEPS}`),
    match(`${PLACES} AFTER MATCH SKIP TO FIRST B PATTERN (A B{1,3} C) ${STEPS}`),
    match(`${PLACES} AFTER MATCH SKIP TO LAST B PATTERN (A? B{2,} C) WITHIN INTERVAL '4' SECOND ${STEPS}`),
    match(`${PLACES} PATTERN (A B{0,2} C) ${STEPS}`),
    match(`MEASURES FIRST(B.v, 1) AS a, LAST(v, 2) AS b, AVG(B.v * 2) AS c, COUNT(*) AS d, MATCH_ROWTIME() AS e
      PATTERN (A B+ C) DEFINE B AS B.v >= COALESCE(LAST(B.v, 1), A.v) AND SUM(v) < 25, C AS FIRST(v) < 8`),
  ],
};
