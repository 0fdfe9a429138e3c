// Runs SQL on Apache Flink and on millrace, and expects the same types and values.

import { afterAll, beforeAll, describe, test, vi } from 'vitest';
import { auctionEvent } from '../../bench/sql/auction-events.ts';
import { EVENT_COLUMNS, NEXMARK, NEXMARK_VIEWS } from '../../bench/sql/nexmark.ts';
import { fold } from '../sql/test-support/sql.ts';
import { DIFFERENCES, FAILURES, ONE_ROW } from './sql-functions/exceptions.ts';
import { expressionsOf, outcomesOf } from './sql-functions/group.ts';
import { GROUPS } from './sql-functions/index.ts';
import { QUERIES } from './sql-queries.ts';
import { onMillrace, startFlinkSql } from './sql.ts';

// Long enough for a first download of Flink.
vi.setConfig({ testTimeout: 900_000, hookTimeout: 900_000 });

let flink: ReturnType<typeof startFlinkSql>;

beforeAll(() => {
  flink = startFlinkSql();
});

afterAll(() => flink?.stop());

describe.concurrent('scalar functions', () => {
  test.for(Object.entries(GROUPS))('%s', async ([, group], { expect }) => {
    const expressions = expressionsOf(group);
    const expected = await outcomesOf(group, expressions, flink.run);
    expect(expected[expressions[0]].values).toHaveLength(group.rows.length + 1);
    expect(await outcomesOf(group, expressions, onMillrace)).toEqual(expected);
  });

  test.for(FAILURES)('%s fails', async ([expression, message], { expect }) => {
    await expect(outcomesOf(ONE_ROW, [expression], flink.run)).rejects.toThrow('The job failed on Flink');
    await expect(outcomesOf(ONE_ROW, [expression], onMillrace)).rejects.toThrow(message);
  });

  test('the known differences are as stated', async ({ expect }) => {
    const expressions = DIFFERENCES.map(([expression]) => expression);
    const [theirs, ours] = await Promise.all(
      [flink.run, onMillrace].map((run) => outcomesOf(ONE_ROW, expressions, run)),
    );
    expect(expressions.map((each) => [each, theirs[each].values[0], ours[each].values[0]])).toEqual(DIFFERENCES);
  });
});

describe.concurrent.for(Object.entries(QUERIES))('%s', ([, { queries, ...options }]) => {
  test.for(queries)('%s', async (sql, { expect }) => {
    const [expected, actual] = await Promise.all([flink.run(sql, options), onMillrace(sql, options)]);
    expect(expected.changes).not.toEqual([]);
    expect({ types: actual.types, rows: fold(actual.changes) }).toEqual({
      types: expected.types,
      rows: fold(expected.changes),
    });
  });
});

describe('Nexmark', () => {
  const events = Array.from({ length: 13_000 }, (_, index) => auctionEvent(index) as Record<string, unknown>);
  const options = {
    tables: {
      events: {
        columns: EVENT_COLUMNS,
        rows: events.map(({ event_type, person, auction, bid }) => [event_type, person, auction, bid]),
      },
      side_input: {
        columns: 'id BIGINT, label STRING',
        rows: Array.from({ length: 1000 }, (_, id) => [id, `v${id}`]),
        connector: { openLookup: () => ({ find: ([id]) => [[id, `v${id}`]] }) },
      },
    },
    views: NEXMARK_VIEWS,
    parallelism: 2,
  };
  // As in the benchmark. Without it, Flink 2.3 does not take back the rows that q9 replaces.
  const miniBatch = {
    'table.exec.mini-batch.enabled': 'true',
    'table.exec.mini-batch.allow-latency': '2s',
    'table.exec.mini-batch.size': '50000',
  };
  const withoutOwnFunction = (sql: string) =>
    sql.replace("count_char(extra, 'c')", "CHAR_LENGTH(REPLACE(extra, 'c', ''))");

  test.for(Object.entries(NEXMARK))('%s', async ([, { query, onFlink = query, goesByClock }], { expect }) => {
    const rows = fold((await onMillrace(withoutOwnFunction(query), options)).changes);
    if (!goesByClock) expect(rows).not.toEqual([]);
    if (onFlink === null) await expect(flink.run(query, options)).rejects.toThrow('The job failed on Flink');
    else if (!goesByClock)
      expect(rows).toEqual(fold((await flink.run(withoutOwnFunction(onFlink), options, miniBatch)).changes));
    else expect(rows.reduce((bids, [, count]) => bids + Number(count), 0)).toBe(events.filter(({ bid }) => bid).length);
  });
});
