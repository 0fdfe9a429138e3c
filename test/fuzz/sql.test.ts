// Any statement gives a plan or a SqlError. The parser has its own such test; these edits keep most statements well
// formed, so that they reach validation and the optimiser.

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Session, statementsOf } from '../../packages/sql/src/session/index.ts';
import { SqlError } from '../../packages/sql/src/sql-error.ts';
import { INTERNAL_FAULT, MANY } from './test-support/damage.ts';

const TABLES = ['t', 'u'].map(
  (name) => `CREATE TABLE ${name} (n INT, d DECIMAL(9, 2), s STRING, b BOOLEAN, a ARRAY<INT>, m MAP<STRING, INT>,
    r ROW<n INT>, ts TIMESTAMP(3), WATERMARK FOR ts AS ts) WITH ('connector' = 'datagen')`,
);
const QUERIES = [
  `SELECT n + 1, CAST(d AS STRING), a[1], m['k'], r.n FROM t WHERE s LIKE 'a' AND n BETWEEN 1 AND 2`,
  `SELECT s, COUNT(DISTINCT n), SUM(d) FILTER (WHERE b) FROM t GROUP BY ROLLUP (s, b) HAVING MAX(n) > 1`,
  `SELECT t.n, u.s FROM t LEFT JOIN u ON t.n = u.n AND t.ts BETWEEN u.ts AND u.ts + INTERVAL '1' HOUR`,
  `SELECT n FROM t WHERE n IN (SELECT n FROM u WHERE u.s = t.s) AND d > (SELECT AVG(d) FROM u)`,
  `SELECT window_end, MIN(n) FROM TUMBLE(TABLE t, DESCRIPTOR(ts), INTERVAL '1' HOUR) GROUP BY window_start, window_end`,
  `SELECT * FROM (SELECT s, ROW_NUMBER() OVER (PARTITION BY s ORDER BY n) AS k FROM t) WHERE k <= 2`,
  `SELECT SUM(n) OVER (PARTITION BY s ORDER BY ts ROWS BETWEEN 2 PRECEDING AND CURRENT ROW) FROM t`,
  `SELECT k FROM t CROSS JOIN UNNEST(a) AS x (k) UNION SELECT n FROM u ORDER BY 1 LIMIT 2`,
  `SELECT CASE WHEN b THEN SUBSTRING(s, 1, 2) ELSE COALESCE(s, 'a') END, ROUND(d, 1), EXTRACT(HOUR FROM ts) FROM t`,
  `SELECT * FROM t MATCH_RECOGNIZE (PARTITION BY s ORDER BY ts MEASURES LAST(x.n) AS k
    PATTERN (x+ y) DEFINE x AS n > 1, y AS n < SUM(x.n))`,
];

/** A word is swapped for another of its kind. */
const KINDS = [
  `n d s b a m r ts k window_end NULL TRUE * 0 1 2 -1 1.5 1e400 99999999999999999999 '' 'a' '1' 'k' (n,s) (SELECT(1)) COUNT(*)`,
  'SUM COUNT MAX MIN AVG LAST ROUND COALESCE SUBSTRING ROW_NUMBER LAG LISTAGG ROW CONCAT POWER JSON_VALUE GREATEST',
  '+ - / = < > <= || AND OR LIKE IN',
  't u x y',
  'LEFT RIGHT FULL CROSS',
  'UNION EXCEPT INTERSECT',
  'TUMBLE HOP SESSION CUMULATE',
  'HOUR MONTH SECOND',
  'STRING INT BOOLEAN DATE BYTES',
  'ROWS RANGE',
].map((words) => words.split(' '));

const session = new Session({ signatureOf: () => undefined as never });
async function execute(script: string) {
  for (const statement of statementsOf(script)) await session.execute(statement, script);
}

function swapped(query: string, swaps: number[][]) {
  const words = query.split(/('[^']*'|\w+|<=|\S)/);
  const places = words.flatMap((word, at) => (KINDS.some((kind) => kind.includes(word)) ? at : []));
  const kinds = places.map((at) => KINDS.find((kind) => kind.includes(words[at]))!);
  for (const [place, choice] of swaps) {
    const kind = kinds[place % places.length];
    words[places[place % places.length]] = ` ${kind[choice % kind.length]} `;
  }
  return words.join('');
}

test('a query with other words in it', async () => {
  for (const script of [...TABLES, ...QUERIES]) await execute(script);
  const anyNumber = fc.noBias(fc.nat());
  const swaps = fc.array(fc.tuple(anyNumber, anyNumber), { minLength: 1, maxLength: 3 });
  const queries = fc.tuple(fc.constantFrom(...QUERIES), swaps).map(([query, swaps]) => swapped(query, swaps));
  await fc.assert(
    fc.asyncProperty(queries, (query) =>
      execute(query).catch((error) => {
        if (!(error instanceof SqlError)) throw error;
        expect(error.message).not.toMatch(INTERNAL_FAULT);
      }),
    ),
    MANY,
  );
});
