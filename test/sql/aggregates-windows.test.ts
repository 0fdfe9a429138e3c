import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { runs } from '../async/calls.ts';
import { sorted } from '../test-support/jobs.ts';
import { expectNoState } from '../test-support/operator-laws.ts';
import { changelogs, groupBy } from './test-support/grouping.ts';
import { stepped, ways } from './test-support/running.ts';
import { compile, query } from './test-support/sql.ts';

type Row = [k: number, v: number, second: number];
type Windowed = [k: number, v: number, start: number, end: number];

const seconds = (count: number) => `INTERVAL '${count}' SECOND`;
const textOf = (second: number) => new Date(1000 * second).toISOString().slice(0, 19).replace('T', ' ');
const columnsWith = (delay?: number) =>
  `k INT, v INT, s INT, ts AS TIMESTAMPADD(SECOND, s, TIMESTAMP '1970-01-01 00:00:00.000')` +
  (delay === undefined ? '' : `, WATERMARK FOR ts AS ts - ${seconds(delay)}`);
const row = fc.tuple(fc.nat(2), fc.nat(4), fc.integer({ min: -10, max: 30 }));
const EVERY_TIME = Array.from({ length: 120 }, (_, i) => i - 50);

const length = fc.integer({ min: 1, max: 4 });
const regular = fc
  .tuple(
    fc.constantFrom('TUMBLE', 'HOP', 'CUMULATE'),
    length,
    fc.integer({ min: 1, max: 9 }),
    fc.integer({ min: -5, max: 5 }),
  )
  .map(([kind, step, factor, offset]) => {
    const size = kind === 'CUMULATE' ? step * Math.min(factor, 4) : kind === 'HOP' ? factor : step;
    const starts = EVERY_TIME.filter((time) => (time - offset) % (kind === 'CUMULATE' ? size : step) === 0);
    const lengths = kind === 'CUMULATE' ? Array.from({ length: size / step }, (_, i) => (i + 1) * step) : [size];
    const all = starts.flatMap((start) => lengths.map((length) => [start, start + length] as const));
    const windowsAt = (time: number) => all.filter(([start, end]) => start <= time && time < end);
    return {
      call: `${kind}(TABLE t, DESCRIPTOR(ts), ${[...(kind === 'TUMBLE' ? [] : [step]), size, offset].map(seconds)})`,
      windowsAt,
      assign: (rows: Row[]) =>
        rows.flatMap(([k, v, time]) => windowsAt(time).map((window): Windowed => [k, v, ...window])),
    };
  });

const sessions = length.map((gap) => ({
  call: `SESSION(TABLE t PARTITION BY k, DESCRIPTOR(ts), ${seconds(gap)})`,
  assign: (rows: Row[]) =>
    rows.map(([k, v, time]): Windowed => {
      const times = rows.filter((row) => row[0] === k).map((row) => row[2]);
      const edge = (from: number, sign: number): number => {
        const next = times.find((other) => sign * (other - from) > 0 && sign * (other - from) <= gap);
        return next === undefined ? from : edge(next, sign);
      };
      return [k, v, edge(time, -1), edge(time, 1) + gap];
    }),
}));

const CALLS: Record<string, (values: number[]) => unknown> = {
  'COUNT(*)': (values) => values.length,
  'MAX(v)': (values) => Math.max(...values),
  'COUNT(DISTINCT v)': (values) => new Set(values).size,
  'LAST_VALUE(1)': () => 1,
};

const FILTERS: Record<string, (row: Windowed) => boolean> = {
  TRUE: () => true,
  'v > 1': ([, v]) => v > 1,
  "v > 1 OR window_start < TIMESTAMP '1970-01-01 00:00:10'": ([, v, start]) => v > 1 || start < 10,
};

function aggregated(rows: Windowed[], calls: string[], hasKey: boolean) {
  const groups = groupBy(rows, ([k, , start, end]) => [hasKey && k, start, end]);
  return sorted(
    groups.map((group) => {
      const [k, , start, end] = group[0];
      return [
        ...(hasKey ? [k] : []),
        textOf(start),
        textOf(end),
        ...calls.map((call) => CALLS[call](group.map(([, v]) => v))),
      ];
    }),
  );
}

describe('windows', () => {
  const inputs = fc.boolean().chain((deletes) => changelogs(row, deletes, 20));
  const delays = fc.constantFrom(undefined, 50);
  const calls = fc.subarray(Object.keys(CALLS), { maxLength: 2 });

  test('alone give each row once for each of its windows', () => {
    const property = fc.asyncProperty(
      inputs,
      fc.oneof(regular, sessions),
      delays,
      ways,
      async ({ rows, table }, { call, assign }, delay, way) => {
        const result = await query(`SELECT k, v, window_start, window_end FROM ${call}`, {
          tables: { t: { columns: columnsWith(delay), ...table } },
          ...way,
        });
        expect(result.rows).toEqual(
          sorted(assign(rows).map(([k, v, start, end]) => [k, v, textOf(start), textOf(end)])),
        );
      },
    );
    return fc.assert(property, runs(40));
  });

  test('are aggregated as a plain model does it', () => {
    const shape = fc.record({
      calls,
      splits: fc.constantFrom(1, 3),
      hasKey: fc.boolean(),
      filter: fc.constantFrom(...Object.keys(FILTERS)),
    });
    const property = fc.asyncProperty(
      inputs,
      fc.oneof(regular, regular, sessions),
      shape,
      delays,
      ways,
      async ({ rows, table }, { call, assign }, { calls, splits, hasKey, filter }, delay, way) => {
        const keys = [...(hasKey ? ['k'] : []), 'window_start', 'window_end'];
        const sql = `SELECT ${[...keys, ...calls]} FROM ${call} WHERE ${filter} GROUP BY ${keys}`;
        const result = await query(sql, {
          tables: { t: { columns: columnsWith(delay), ...table } },
          splits: table.rows ? splits : 1,
          ...way,
        });
        const filtersFirst = call.startsWith('SESSION') && hasKey && !filter.includes('window_');
        const kept = filtersFirst ? assign(rows.filter(FILTERS[filter])) : assign(rows).filter(FILTERS[filter]);
        expect(result.rows).toEqual(aggregated(kept, calls, hasKey));
        if (!call.startsWith('SESSION') || table.rows) expect(result.isUpdating).toBe(false);
      },
    );
    return fc.assert(property, runs(120));
  });

  test('take a row that is behind the watermark while one of its windows is open, and drop it whole after that', () => {
    const property = fc.asyncProperty(
      changelogs(row, false, 20),
      regular,
      calls,
      fc.boolean(),
      ways,
      async ({ rows }, { call, windowsAt }, calls, hasKey, way) => {
        const [kept, late]: [Windowed[], number[]] = [[], []];
        let watermark = -Infinity;
        for (const [k, v, time] of rows) {
          const open = windowsAt(time).filter(([, end]) => end > watermark);
          kept.push(...open.map((window): Windowed => [k, v, ...window]));
          if (open.length === 0 && time <= watermark) late.push(time);
          watermark = Math.max(watermark, time - 3);
        }
        const keys = [...(hasKey ? ['k'] : []), 'window_start', 'window_end'];
        const result = await query(`SELECT ${[...keys, ...calls]} FROM ${call} GROUP BY ${keys}`, {
          tables: { t: { columns: columnsWith(3), rows } },
          ...way,
        });
        expect(result.rows).toEqual(aggregated(kept, calls, hasKey));
        expect(sorted(result.dropped.map(({ record }) => Date.parse(record.ts) / 1000))).toEqual(sorted(late));
      },
    );
    return fc.assert(property, runs(60));
  });

  test('of SESSION take a row that is behind the watermark if it touches an open session or can open one', () => {
    const property = fc.asyncProperty(
      changelogs(row, false, 30),
      length,
      calls,
      ways,
      async ({ rows }, gap, calls, way) => {
        type Session = { k: number; start: number; end: number; values: number[] };
        const [sessions, late]: [Set<Session>, number[]] = [new Set(), []];
        let watermark = -Infinity;
        for (const [k, v, time] of rows) {
          const touched = [...sessions].filter(
            (s) => s.k === k && s.end > watermark && s.start <= time + gap && time <= s.end,
          );
          const start = Math.min(time, ...touched.map(({ start }) => start));
          const end = Math.max(time + gap, ...touched.map(({ end }) => end));
          touched.forEach((session) => sessions.delete(session));
          if (end > watermark) sessions.add({ k, start, end, values: [v, ...touched.flatMap(({ values }) => values)] });
          else late.push(time);
          watermark = Math.max(watermark, time - 3);
        }
        const from = `SESSION(TABLE t PARTITION BY k, DESCRIPTOR(ts), ${seconds(gap)})`;
        const sql = `SELECT ${['k, window_start, window_end', ...calls]} FROM ${from} GROUP BY k, window_start, window_end`;
        const result = await query(sql, { tables: { t: { columns: columnsWith(3), rows } }, ...way });
        const kept = [...sessions].flatMap(({ k, start, end, values }) =>
          values.map((v): Windowed => [k, v, start, end]),
        );
        expect(result.rows).toEqual(aggregated(kept, calls, true));
        expect(sorted(result.dropped.map(({ record }) => Date.parse(record.ts) / 1000))).toEqual(sorted(late));
      },
    );
    return fc.assert(property, runs(100));
  });

  const t = {
    columns: columnsWith(0),
    isUnbounded: true,
    rows: [
      [1, 1, 1],
      [2, 2, 4],
      [1, 3, 7],
      [1, 4, 12],
    ],
  };
  const tumble = (table = 'TABLE t', time = 'ts', size = 5) =>
    `TUMBLE(${table}, DESCRIPTOR(${time}), ${seconds(size)})`;
  const views = {
    sums: `SELECT k, window_start, window_end, window_time, SUM(v) AS total FROM ${tumble()} GROUP BY k, window_start, window_end, window_time`,
    timed: 'SELECT total, window_time AS rowtime FROM sums',
  };

  test.each([
    [
      'cascade',
      `SELECT window_end, SUM(total) FROM ${tumble('TABLE timed', 'rowtime', 10)} GROUP BY window_start, window_end`,
      [
        [textOf(10), 6],
        [textOf(20), 4],
      ],
    ],
    [
      'stay attached',
      'SELECT window_end, MAX(total) FROM sums GROUP BY window_start, window_end',
      [
        [textOf(5), 2],
        [textOf(10), 3],
        [textOf(15), 4],
      ],
    ],
    [
      'have the older form',
      `SELECT SESSION_START(ts, ${seconds(5)}), COUNT(*) FROM t GROUP BY SESSION(ts, ${seconds(5)})`,
      [[textOf(1), 4]],
    ],
    [
      'take grouping sets',
      `SELECT k, SUM(v) FROM ${tumble('TABLE t', 'ts', 20)} GROUP BY window_start, window_end, ROLLUP(k)`,
      [
        [1, 8],
        [2, 2],
        [null, 10],
      ],
    ],
    [
      'can be renamed',
      `SELECT e, SUM(w) FROM (SELECT window_start AS s, window_end AS e, 2 * v AS w FROM ${tumble('TABLE t', 'ts', 20)}) GROUP BY s, e`,
      [[textOf(20), 20]],
    ],
  ])('%s', async (_, sql, expected) => {
    const { rows, isUpdating, plan } = await query(sql, { tables: { t }, views, parallelism: 2 });
    expect([rows, isUpdating]).toEqual([sorted(expected), false]);
    expect(plan).not.toContain('Window(');
  });

  test.each([tumble(), `CUMULATE(TABLE t, DESCRIPTOR(ts), ${seconds(2)}, ${seconds(10)})`])(
    'leave no state: %s',
    (call) => {
      const { build } = compile(`SELECT k, COUNT(*) FROM ${call} WHERE v < 9 GROUP BY k, window_start, window_end`, {
        tables: { t },
      });
      return expectNoState(
        [...t.rows, [1, 9, 100]].map((row) => ({ table: 't', change: ['+I', ...row] as const })),
        build,
      );
    },
  );

  test.each([
    ['s INT, ts TIMESTAMP(3)', { isUnbounded: true }, /no watermark tells how far ts has come/],
    ['s INT, ts AS PROCTIME()', { changes: [] }, /processing time over input that has updates/],
  ])('are refused over %s', (columns, table, message) => {
    for (const rest of ['', 'GROUP BY window_start, window_end'])
      expect(() =>
        compile(`SELECT window_end FROM ${tumble()} ${rest}`, { tables: { t: { columns, ...table } } }),
      ).toThrow(message);
  });
});

describe('windows over TIMESTAMP_LTZ', () => {
  const counts = (size: string, times: string[]) =>
    query(
      `SELECT window_start, window_time, COUNT(*) FROM TUMBLE(TABLE t, DESCRIPTOR(ts), INTERVAL ${size}) GROUP BY window_start, window_end, window_time`,
      {
        tables: {
          t: {
            columns: 'ts TIMESTAMP_LTZ(3), WATERMARK FOR ts AS ts',
            rows: times.map((time) => [new Date(`2025-${time}Z`)]),
          },
        },
        settings: { timeZone: 'Europe/Berlin' },
      },
    );

  test('start at local midnight, also on a day of 25 hours', async () => {
    expect((await counts("'1' DAY", ['10-25 21:59', '10-25 22:00', '10-26 22:59', '10-26 23:00'])).rows).toEqual([
      ['2025-10-25 00:00:00', '2025-10-25 21:59:59.999Z', 1],
      ['2025-10-26 00:00:00', '2025-10-26 22:59:59.999Z', 2],
      ['2025-10-27 00:00:00', '2025-10-27 22:59:59.999Z', 1],
    ]);
  });

  test('stay open for the second time that the clock shows them', async () => {
    const { rows, dropped } = await counts("'30' MINUTE", [
      '10-26 00:10',
      '10-26 00:50',
      '10-26 01:10',
      '10-26 01:40',
      '10-26 01:20',
    ]);
    expect(rows).toEqual([
      ['2025-10-26 02:00:00', '2025-10-26 01:29:59.999Z', 2],
      ['2025-10-26 02:30:00', '2025-10-26 01:59:59.999Z', 2],
    ]);
    expect(dropped.map(({ timestamp }) => timestamp)).toEqual([Date.parse('2025-10-26 01:20Z')]);
  });
});

describe('windows of processing time', () => {
  test.each([
    [`TUMBLE(TABLE t, DESCRIPTOR(pt), ${seconds(10)})`, [[], [2], []]],
    [`HOP(TABLE t, DESCRIPTOR(pt), ${seconds(10)}, ${seconds(20)})`, [[], [2], [2]]],
    [`CUMULATE(TABLE t, DESCRIPTOR(pt), ${seconds(10)}, ${seconds(20)})`, [[], [2], [2]]],
    [`SESSION(TABLE t, DESCRIPTOR(pt), ${seconds(10)})`, [[], [], [2]]],
  ])('fire by the clock: %s', async (call, expected) => {
    const sql = `SELECT COUNT(*) FROM ${call} GROUP BY window_start, window_end`;
    const settings = { timeZone: 'Asia/Kolkata' };
    const { job, push, advanceClock } = await stepped(sql, { columns: 'k INT, pt AS PROCTIME()' }, { settings });
    const after = async (pause: number) => (await advanceClock(pause)).map(([, count]) => count);
    await after(20_000 - (job.now % 20_000));
    expect(await push(['+I', 1])).toEqual([]);
    await after(5000);
    expect(await push(['+I', 1])).toEqual([]);
    expect([await after(4999), await after(1), await after(10_000)]).toEqual(expected);
  });

  test('fire when the input ends', async () => {
    const tables = { t: { columns: 'k INT, pt AS PROCTIME()', rows: [[1], [2], [3]] } };
    const { rows } = await query("SELECT COUNT(*) FROM t GROUP BY TUMBLE(pt, INTERVAL '1' DAY)", { tables });
    expect(rows.flat().reduce((a: any, b: any) => a + b)).toBe(3);
  });
});
