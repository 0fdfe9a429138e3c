import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sorted } from '../test-support/jobs.ts';
import { by, inTurn, items, PLAIN, rowOf, timed } from './test-support/ordering.ts';
import { stepped, ways } from './test-support/running.ts';
import { compile, query } from './test-support/sql.ts';

const match = (clauses: string, order = 'ts') =>
  `SELECT * FROM t MATCH_RECOGNIZE (PARTITION BY k ORDER BY ${order} ${clauses})`;

/** For one key's values, a second apart: the measures of each match, in order. */
async function measures(clauses: string, values: (number | null)[]) {
  const rows = values.map((v, id) => [id, 0, v, 1000 * id]);
  const { changes } = await query(match(clauses), { tables: { t: { columns: timed(0), rows } } });
  return changes.map((change) => change.slice(2).map(String).join()).join(' ');
}

test('finds the runs that a model finds, through restores and rescales', () =>
  fc.assert(
    fc.asyncProperty(items, ways, async (all, way) => {
      const sql = match(
        `MEASURES FIRST(A.id) AS a, COUNT(A.*) AS n, SUM(A.v) AS total, B.id AS b AFTER MATCH SKIP PAST LAST ROW
         PATTERN (A+ B) DEFINE A AS v < 3, B AS v >= 3`,
        'ts, id DESC',
      );
      const expected = [null, 0, 1].flatMap((k) => {
        const rows = all.filter((item) => item.k === k).sort(inTurn(by('t'), by('id', { descending: true })));
        const letters = rows.map(({ v }) => (v === null ? '-' : v < 3 ? 'a' : 'b')).join('');
        return Array.from(letters.matchAll(/a+b/g), ({ index, 0: { length } }) => {
          const low = rows.slice(index, index + length - 1);
          return [k, low[0].id, low.length, low.reduce((sum, { v }) => sum + v!, 0), rows[index + length - 1].id];
        });
      });
      const tables = { t: { columns: timed(3), rows: all.map(rowOf), isUnbounded: true } };
      const { rows, dropped } = await query(sql, { tables, ...way });
      expect({ rows, dropped }).toEqual({ rows: sorted(expected), dropped: [] });
    }),
    { numRuns: 25 },
  ));

test.each([
  ['AFTER MATCH SKIP PAST LAST ROW', '26,0,3 17,4,6'],
  ['AFTER MATCH SKIP TO NEXT ROW', '26,0,3 24,1,4 25,2,5 22,3,6 17,4,6'],
  ['', '26,0,3 24,1,4 25,2,5 22,3,6 17,4,6'],
  ['AFTER MATCH SKIP TO LAST A', '26,0,3 25,2,5 17,4,6'],
])('skips as told by "%s"', async (skip, expected) => {
  const clauses = `MEASURES SUM(A.v) AS total, FIRST(id) AS began, LAST(id) AS ended ${skip}
    PATTERN (A+ C) DEFINE A AS SUM(A.v) < 30`;
  expect(await measures(clauses, [7, 9, 10, 5, 10, 7, 14])).toBe(expected);
});

test('cannot skip to where the match began', async () => {
  const clauses = 'MEASURES A.id AS a AFTER MATCH SKIP TO FIRST A PATTERN (A B) DEFINE A AS TRUE';
  await expect(measures(clauses, [1, 2])).rejects.toThrow('Cannot skip to "A"');
});

test.each([
  ['B*', '16'],
  ['B*?', '13 16'],
  ['B{2}', '13'],
  ['B{1,2}?', '13'],
  ['B?', '13 16'],
])('the quantifier of %s', async (b, expected) => {
  const clauses = `MEASURES C.v AS c AFTER MATCH SKIP PAST LAST ROW PATTERN (A ${b} C)
    DEFINE A AS A.v > 9, B AS B.v < 15, C AS C.v > 12`;
  expect(await measures(clauses, [10, 11, 12, 13, 14, 16])).toBe(expected);
});

test('offsets count within a variable, from the row that is tried', async () => {
  const clauses = `MEASURES FIRST(B.v, 1) AS second_b, LAST(B.v * 2, 2) AS doubled, LAST(v, 1) AS before_end, LAST(A.v, 1) AS no_a
    AFTER MATCH SKIP PAST LAST ROW PATTERN (A B+ C)
    DEFINE B AS (LAST(B.v, 1) IS NULL OR B.v > LAST(B.v, 1)) AND (LAST(B.v, 2) IS NULL OR B.v > 2 * LAST(B.v, 2))`;
  expect(await measures(clauses, [10, 15, 20, 31, 35])).toBe('20,30,31,null');
});

test('WITHIN bounds a match', async () => {
  const clauses = `MEASURES A.id AS a, C.id AS c PATTERN (A B*? C) WITHIN INTERVAL '3' SECOND DEFINE C AS C.v < A.v - 5`;
  expect(await measures(clauses, [20, 19, 18, 10])).toBe('1,3 2,3');
});

test('MATCH_ROWTIME is event time for what follows', async () => {
  const matches = match('MEASURES MATCH_ROWTIME(ts) AS at_time, B.id AS b PATTERN (A B) DEFINE B AS B.v > A.v');
  const rows = [1, 2, 0, 5].map((v, id) => [id, 0, v, 1000 * id]);
  const sql = `SELECT SECOND(at_time), SUM(b) OVER (ORDER BY at_time) FROM (${matches})`;
  const result = await query(sql, { tables: { t: { columns: timed(0), rows, isUnbounded: true } } });
  expect([result.rows.join(' '), result.isUpdating]).toEqual(['1,1 3,4', false]);
});

test('by the clock a match comes at once', async () => {
  const sql = match(
    'MEASURES B.id AS b, MATCH_PROCTIME() IS NULL AS untimed PATTERN (A B) DEFINE B AS B.v > A.v',
    'pt',
  );
  const { push } = await stepped(sql, { columns: timed(0) });
  expect(await push(['+I', 1, 7, 1, 0], ['+I', 2, 7, 2, 0])).toEqual([['+I', 7, 2, false]]);
});

test('input that ends needs no watermark, and with one a late row is accounted for', async () => {
  const sql = match('MEASURES A.id AS a PATTERN (A B) DEFINE B AS B.v > A.v');
  const rows = [
    [0, 0, 2, 9000],
    [1, 0, 1, 1000],
  ];
  const columns = `${PLAIN}, ts AS TO_TIMESTAMP_LTZ(t, 3)`;
  expect((await query(sql, { tables: { t: { columns, rows } } })).rows).toEqual([[0, 1]]);
  const { dropped } = await query(sql, { tables: { t: { columns: timed(1), rows } } });
  expect(dropped).toMatchObject([{ reason: 'late', record: { id: 1, v: 1 } }]);
});

test.each([
  ['ALL ROWS PER MATCH PATTERN (A) DEFINE A AS TRUE', 'ALL ROWS PER MATCH'],
  ['PATTERN (A | B) DEFINE A AS TRUE', 'Alternatives'],
  ['PATTERN ((A B)+ C) DEFINE A AS TRUE', 'on a group'],
  ['PATTERN (A B+) DEFINE A AS TRUE', 'cannot end with a greedy quantifier'],
  ['PATTERN (A*?) DEFINE A AS TRUE', 'can match no rows'],
  ['PATTERN (A B A) DEFINE A AS TRUE', 'A stands twice'],
  ['PATTERN (A+ B? C) DEFINE A AS TRUE', 'optional right after A'],
  ['PATTERN (A B) DEFINE B AS v > PREV(v)', 'PREV is not supported'],
  ['PATTERN (A B) DEFINE B AS SUM(A.v + B.v) > 0', 'only one pattern variable'],
  ['PATTERN (A B) DEFINE B AS SUM(LAST(A.v)) > 0', 'LAST cannot stand within SUM'],
  ['PATTERN (A B) DEFINE C AS TRUE', 'no variable C'],
  ['PATTERN (A B) DEFINE B AS A.w > 0', 'A has no column w'],
])('%s is refused', (clauses, message) => {
  const tables = { t: { columns: timed(0) } };
  expect(() => compile(match(`MEASURES A.id AS a ${clauses}`), { tables })).toThrow(message);
});

test('an order that is not by time is refused', () => {
  const sql = match('MEASURES A.id AS a PATTERN (A) DEFINE A AS TRUE', 'v');
  expect(() => compile(sql, { tables: { t: { columns: timed(0), isUnbounded: true } } })).toThrow('a time attribute');
});
