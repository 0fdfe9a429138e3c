import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { sorted } from '../test-support/jobs.ts';
import { by, type Cell, changelog, choices, inTurn, type Item, items, type Order } from './test-support/ordering.ts';
import { placed, PLAIN, rowOf, timed } from './test-support/ordering.ts';
import { stepped, ways } from './test-support/running.ts';
import { compile, query } from './test-support/sql.ts';

const sum = (values: number[]) => values.reduce((a, b) => a + b);
const unlessEmpty = (of: (values: number[]) => unknown) => (values: number[]) =>
  values.length > 0 ? of(values) : null;

/** Of the values that are not NULL. Together they take each way in which a row can leave a frame. */
const AGGREGATES: Record<string, (values: number[]) => unknown> = {
  'SUM(v)': unlessEmpty(sum),
  'COUNT(v)': (values) => values.length,
  'MIN(v)': unlessEmpty((values) => Math.min(...values)),
  'SUM(CAST(v AS DOUBLE))': unlessEmpty(sum),
  'COUNT(DISTINCT v)': (values) => new Set(values).size,
  'SUM(v) FILTER (WHERE v > 2)': (values) => unlessEmpty(sum)(values.filter((v) => v > 2)),
  'LAST_VALUE(v)': (values) => values.at(-1) ?? null,
  'LISTAGG(CAST(v AS STRING))': unlessEmpty((values) => values.join()),
};
const aggregates = fc.subarray(Object.keys(AGGREGATES), { minLength: 1, maxLength: 3 });
const totalsOf = (names: string[], frame: Item[]) =>
  names.map((name) => AGGREGATES[name](frame.flatMap(({ v }) => v ?? [])));

function bound(distance: number, unit = (n: number) => `${n}`) {
  if (distance === 0) return 'CURRENT ROW';
  return `${Number.isFinite(distance) ? unit(Math.abs(distance)) : 'UNBOUNDED'} ${distance < 0 ? 'PRECEDING' : 'FOLLOWING'}`;
}
const select = (calls: string[], window: string) =>
  `SELECT id, ${calls.map((call) => `${call} OVER w`).join(', ')} FROM t WINDOW w AS (PARTITION BY k ${window})`;

describe('in event time', () => {
  const frames = fc.record({ unit: fc.constantFrom('ROWS', 'RANGE'), start: fc.constantFrom(-Infinity, -3, -1, 0) });

  test('frames and places agree with a model, through restores and rescales', () =>
    fc.assert(
      fc.asyncProperty(items, aggregates, frames, fc.boolean(), ways, async (all, names, frame, withPlaces, way) => {
        const { unit, start } = frame;
        const from = bound(start, (n) => (unit === 'ROWS' ? `${n}` : `INTERVAL '${n}' SECOND`));
        const places = withPlaces ? ['ROW_NUMBER()', 'RANK()', 'DENSE_RANK()', 'LAG(v)', 'LAG(v, 2, id)'] : [];
        const sql = select([...places, ...names], `ORDER BY ts ${unit} BETWEEN ${from} AND CURRENT ROW`);
        const expected = placed(all, by('t')).map(({ item, partition, at, ROW_NUMBER, RANK, DENSE_RANK }) => {
          const inFrame = partition.filter(({ t }, i) =>
            unit === 'ROWS' ? i >= at + start && i <= at : t >= item.t + 1000 * start && t <= item.t,
          );
          const lags = [partition[at - 1]?.v ?? null, at >= 2 ? partition[at - 2].v : item.id];
          return [item.id, ...(withPlaces ? [ROW_NUMBER, RANK, DENSE_RANK, ...lags] : []), ...totalsOf(names, inFrame)];
        });
        const tables = { t: { columns: timed(3), rows: all.map(rowOf), isUnbounded: true } };
        const { rows, isUpdating, dropped } = await query(sql, { tables, ...way });
        expect({ rows, isUpdating, dropped }).toEqual({ rows: sorted(expected), isUpdating: false, dropped: [] });
      }),
      { numRuns: 50 },
    ));

  test('a late row is accounted for, and changes no frame', async () => {
    const rows = [5000, 1000, 6000].map((t, id) => [id, 0, 1, t]);
    const result = await query(select(['SUM(v)'], 'ORDER BY ts'), { tables: { t: { columns: timed(1), rows } } });
    expect(result.rows.join(' ')).toBe('0,1 2,2');
    expect(result.dropped).toMatchObject([{ reason: 'late', record: { id: 1 } }]);
  });

  test('a sum of doubles is right again once a huge one has left', async () => {
    const rows = [1e20, 1, 2, 3].map((d, id) => [id, 0, 0, id, d]);
    const tables = { t: { columns: timed(0).replace('BIGINT', 'BIGINT, d DOUBLE'), rows } };
    const result = await query(select(['SUM(d)'], 'ORDER BY ts ROWS 1 PRECEDING'), { tables });
    expect(result.rows.slice(2).join(' ')).toBe('2,3 3,5');
  });

  test('a partition is freed when its range has passed', async () => {
    const sql = select(['COUNT(*)'], "ORDER BY ts RANGE INTERVAL '1' SECOND PRECEDING");
    const { push, job } = await stepped(sql, { columns: timed(1) });
    const keys = async () => (await job.stateOf('Over').keyed('frames')).map(({ key }) => key);
    await push(['+I', 0, 1, 0, 0], ['+I', 1, 2, 0, 500], ['+I', 2, 2, 0, 2000]);
    expect(await keys()).toEqual([1, 2]);
    await push(['+I', 3, 2, 0, 2001]);
    expect(await keys()).toEqual([2]);
  });
});

describe('in processing time', () => {
  test('a row has its result at once, until the time to live runs out', async () => {
    const sql = select(['SUM(v)', 'LAG(v)'], 'ORDER BY pt');
    const { push, advanceClock } = await stepped(sql, { columns: timed(0) }, { settings: { stateTtl: 1000 } });
    expect(await push(['+I', 1, 0, 5, 0])).toEqual([['+I', 1, 5, null]]);
    expect(await push(['+I', 2, 0, 6, 0])).toEqual([['+I', 2, 11, 5]]);
    await advanceClock(1000);
    expect(await push(['+I', 3, 0, 7, 0])).toEqual([['+I', 3, 7, null]]);
  });

  test('the rows of one millisecond are peers in a RANGE', async () => {
    const sql = select(['SUM(v)'], "ORDER BY pt RANGE INTERVAL '1' SECOND PRECEDING");
    const { push, advanceClock } = await stepped(sql, { columns: timed(0) });
    await push(['+I', 1, 0, 1, 0], ['+I', 2, 0, 2, 0]);
    expect((await advanceClock(1000)).join(' ')).toBe('+I,1,3 +I,2,3');
    await push(['+I', 3, 0, 4, 0]);
    expect(await advanceClock(1)).toEqual([['+I', 3, 7]]);
    await push(['+I', 4, 0, 8, 0]);
    expect(await advanceClock(1)).toEqual([['+I', 4, 12]]);
  });
});

describe('in any order', () => {
  const ends = fc
    .tuple(fc.constantFrom(-Infinity, -2, -1, 0, 1, 2), fc.constantFrom(-2, -1, 0, 1, 2, Infinity))
    .filter(([start, end]) => Math.sign(start) <= Math.sign(end));
  const direction = fc.record({ descending: fc.boolean(), nullsFirst: fc.boolean() });
  const orderBy = ({ descending, nullsFirst }: { descending: boolean; nullsFirst: boolean }) =>
    `ORDER BY v ${descending ? 'DESC' : ''} NULLS ${nullsFirst ? 'FIRST' : 'LAST'}`;

  /** How far `other` lies after `item`. A NULL is endlessly far from all else. */
  function distance(other: Item, item: Item, order: Order): number {
    const side = Math.sign(order(other, item));
    return side === 0 ? 0 : side * (other.v === null || item.v === null ? Infinity : Math.abs(other.v - item.v));
  }

  test('every frame agrees with a model, at the end of input or as it changes', () =>
    fc.assert(
      fc.asyncProperty(items, choices, aggregates, ends, direction, fc.boolean(), ways, async (...given) => {
        const [all, picks, names, [start, end], sense, isRows, way] = given;
        const { left, changes } = changelog(all, picks);
        const order = isRows ? inTurn(by('v', sense), by('id')) : by('v', sense);
        const frame = `${isRows ? ', id ROWS' : 'RANGE'} BETWEEN ${bound(start)} AND ${bound(end)}`;
        const expected = placed(left, order).map(({ item, partition, at }) => {
          const [from, to] = [start, end].map((n) => (!isRows && item.v === null && Number.isFinite(n) ? 0 : n));
          const away = (other: Item, i: number) => (isRows ? i - at : distance(other, item, order));
          const inFrame = partition.filter((other, i) => away(other, i) >= from && away(other, i) <= to);
          return [item.id, ...totalsOf(names, inFrame)];
        });
        const tables = { t: { columns: PLAIN, changes, isUnbounded: end === 0 } };
        const { rows, isUpdating } = await query(select(names, `${orderBy(sense)} ${frame}`), { tables, ...way });
        expect({ rows, isUpdating }).toEqual({ rows: sorted(expected), isUpdating: end === 0 });
      }),
      { numRuns: 60 },
    ));

  const column = async (call: string, window: string, values: Cell[]) => {
    const tables = { t: { columns: PLAIN, rows: values.map((v, id) => [id, 0, v, 0]) } };
    return (await query(select([call], window), { tables })).rows.map(([, result]) => result);
  };

  test.each([
    ['PERCENT_RANK()', [0, 0.25, 0.25, 0.75, 1]],
    ['CUME_DIST()', [0.2, 0.6, 0.6, 0.8, 1]],
    ['NTILE(3)', [1, 1, 2, 2, 3]],
    ['NTILE(9)', [1, 2, 3, 4, 5]],
    ['LEAD(v, 2, -1)', [20, 30, 40, -1, -1]],
    ['LAG(id, id)', [0, 0, 0, 0, 0]],
    ['LAG(v, -1)', [20, 20, 30, 40, null]],
    ['LAG(NULLIF(v, 20)) IGNORE NULLS', [null, 10, 10, 10, 30]],
  ])('%s', async (call, expected) => {
    expect(await column(call, 'ORDER BY v', [10, 20, 20, 30, 40])).toEqual(expected);
  });

  test('with no order, the frame is the partition', async () => {
    expect(await column('SUM(v)', '', [1, null, 2])).toEqual([3, 3, 3]);
  });
});

test.each(['ts', 'v'])('a function that fails in the order of %s names the step and a row', async (order) => {
  const tables = { t: { columns: timed(1), rows: [[7, 0, 2, 0]] } };
  const failing = query(select(['PERCENTILE(id, v)'], `ORDER BY ${order}`), { tables });
  await expect(failing).rejects.toThrow(/"Over" failed.*share from 0 to 1.*"id":7/s);
});

test.each([
  ['LEAD(v)', 'ORDER BY ts', 'cannot have LEAD on input that never ends'],
  ['SUM(v)', 'ORDER BY ts ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING', 'a frame that ends with FOLLOWING'],
  ['SUM(v)', '', 'a window with no ORDER BY'],
  ['SUM(v)', "ORDER BY ts RANGE INTERVAL '1' MONTH PRECEDING", 'an interval of days or less'],
  ['NTILE(v)', 'ORDER BY ts', 'a constant number of buckets'],
])('%s OVER (%s) is refused', (call, window, message) => {
  const tables = { t: { columns: timed(1), isUnbounded: true } };
  expect(() => compile(select([call], window), { tables })).toThrow(message);
});
