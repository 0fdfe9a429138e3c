import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sorted } from '../test-support/jobs.ts';
import { by, changelog, choices, inTurn, items, PLAIN, rowOf, timed } from './test-support/ordering.ts';
import { stepped, ways } from './test-support/running.ts';
import { compile, query } from './test-support/sql.ts';

const slices = fc.record({ offset: fc.constantFrom(0, 0, 2), limit: fc.constantFrom(undefined, 0, 1, 5) });
const clauseOf = ({ offset, limit }: { offset: number; limit?: number }) =>
  `${limit === undefined ? '' : `LIMIT ${limit}`} ${offset > 0 ? `OFFSET ${offset} ROWS` : ''}`;
const byValue = inTurn(by('v', { descending: true }), by('id'));

/** The harness deals its results out, so their order shows only with one subtask. */
const alone = { parallelism: 1 };

test('input that ends is emitted in order, with its changes folded', () =>
  fc.assert(
    fc.asyncProperty(items, choices, slices, fc.boolean(), async (all, picks, slice, isUpdating) => {
      const { left, changes } = changelog(all, isUpdating ? picks : [0]);
      const t = { columns: PLAIN, ...(isUpdating ? { changes } : { rows: all.map(rowOf) }) };
      const result = await query(`SELECT id FROM t ORDER BY v DESC, id ${clauseOf(slice)}`, {
        tables: { t },
        ...alone,
      });
      const expected = left.sort(byValue).slice(slice.offset).slice(0, slice.limit);
      expect(result.changes).toEqual(expected.map(({ id }) => ['+I', id]));
    }),
    { numRuns: 40 },
  ));

test('ORDER BY with LIMIT gives the same rows however it runs, and whether or not input ends', () =>
  fc.assert(
    fc.asyncProperty(items, choices, fc.boolean(), ways, async (all, picks, isUnbounded, way) => {
      const { left, changes } = changelog(all, picks);
      const tables = { t: { columns: PLAIN, changes, isUnbounded } };
      const { rows } = await query('SELECT id FROM t ORDER BY v DESC, id LIMIT 4 OFFSET 1', { tables, ...way });
      expect(rows).toEqual(
        sorted(
          left
            .sort(byValue)
            .slice(1, 5)
            .map(({ id }) => [id]),
        ),
      );
    }),
    { numRuns: 20 },
  ));

test.each(['heap', 'disk'] as const)('sorts many pages on the %s backend', async (stateBackend) => {
  const values = Array.from({ length: 3000 }, (_, i) => (i * 7919) % 1000);
  const tables = { t: { columns: 'v INT', rows: values.map((v) => [v]) } };
  const expected = values.toSorted((a, b) => a - b).map((v) => ['+I', v]);
  expect((await query('SELECT v FROM t ORDER BY v', { tables, stateBackend })).changes).toEqual(expected);
  expect((await query('SELECT v FROM t ORDER BY v LIMIT 400', { tables, stateBackend })).changes).toEqual(
    expected.slice(0, 400),
  );
});

test('LIMIT alone gives so many of the rows, also across restores', () =>
  fc.assert(
    fc.asyncProperty(items, choices, slices, fc.boolean(), ways, async (all, picks, slice, isUpdating, way) => {
      const { left, changes } = changelog(all, isUpdating ? picks : [0]);
      const t = { columns: PLAIN, isUnbounded: true, ...(isUpdating ? { changes } : { rows: all.map(rowOf) }) };
      const { rows } = await query(`SELECT id FROM t ${clauseOf(slice)}`, { tables: { t }, ...way });
      expect(new Set(rows.flat()).size).toBe(left.slice(slice.offset).slice(0, slice.limit).length);
      expect(left.map(({ id }) => [id])).toEqual(expect.arrayContaining(rows));
    }),
    { numRuns: 30 },
  ));

test('event time puts a stream in order, and further keys break ties', () =>
  fc.assert(
    fc.asyncProperty(items, async (all) => {
      const tables = { t: { columns: timed(3), rows: all.map(rowOf), isUnbounded: true } };
      const { changes } = await query('SELECT id FROM t ORDER BY ts, v DESC', { tables, ...alone });
      expect(changes).toEqual(all.toSorted(inTurn(by('t'), byValue)).map(({ id }) => ['+I', id]));
    }),
    { numRuns: 15 },
  ));

test('a row at the watermark is not late, and waits with its peers', async () => {
  const { push } = await stepped('SELECT id FROM t ORDER BY ts, v', { columns: timed(1) });
  expect(await push(['+I', 1, 0, 9, 1000], ['+I', 4, 0, 0, 2000], ['+I', 2, 0, 3, 1000])).toEqual([]);
  expect((await push(['+I', 3, 0, 0, 2001])).map(([, id]) => id)).toEqual([2, 1]);
});

test('by the clock, the rows of a millisecond are sorted when it is over', async () => {
  const { push, advanceClock, end } = await stepped('SELECT id FROM t ORDER BY pt, v', { columns: timed(0) });
  expect(await push(['+I', 1, 0, 9, 0], ['+I', 2, 0, 3, 0])).toEqual([]);
  expect((await advanceClock(1)).map(([, id]) => id)).toEqual([2, 1]);
  await push(['+I', 3, 0, 0, 0]);
  expect(await end()).toEqual([['+I', 3]]);
});

test.each(['v', 'ts DESC'])('ORDER BY %s is refused on input that never ends', (order) => {
  const tables = { t: { columns: timed(1), isUnbounded: true } };
  expect(() => compile(`SELECT id FROM t ORDER BY ${order}`, { tables })).toThrow(
    /Line 1.*begin with a time attribute/,
  );
});
