// Each step of a loop starts anew in each round, so a loop gives what its body does when written out that many times.

import { describe, expect, test } from 'vitest';
import { type DataStream, tumbling, valueState } from '../../src/index.ts';
import { run, sorted } from '../test-support/jobs.ts';

type Row = { k: number; v: number };
type Rows = DataStream<Row>;

const moved = ({ k, v }: Row) => ({ k: (3 * k + 1) % 11, v: v % 1000 });
const both = (a?: Row, b?: Row) => ({ k: (a ?? b)!.k, v: (a?.v ?? 100) + 2 * (b?.v ?? 200) });
const total = (rows: Iterable<Row>) => [...rows].reduce((sum, { v }) => sum + v, 0);
const joins = (['broadcast', 'hash', 'sort-merge'] as const).flatMap((strategy) => {
  const options = { strategy, outer: strategy === 'broadcast' ? 'left' : 'full' } as const;
  return [
    [`${strategy} join to a constant`, (a: Rows, b: Rows) => a.groupBy('k').join(b.groupBy('k'), both, options)],
    [`${strategy} join of a constant`, (a: Rows, b: Rows) => b.groupBy('k').join(a.groupBy('k'), both, options)],
  ] as const;
});

const BODIES: Record<string, (rows: Rows, constant: Rows) => Rows> = {
  ...Object.fromEntries(joins),
  'self-join': (rows) => rows.groupBy('k').join(rows.groupBy('k').max('v').groupBy('k'), both),
  union: (rows, constant) => rows.union(constant),
  cross: (rows, constant) => rows.cross(constant, both).distinct(),
  'cross of a constant': (rows, constant) => constant.cross(rows, both).distinct(),
  coGroup: (rows, constant) =>
    rows.groupBy('k').coGroup(constant.groupBy('k'), (a, b, k) => [{ k, v: total(a) + 2 * total(b) }]),
  'broadcast constant': (rows, constant) =>
    rows.withBroadcast(constant, total).map(({ k, v }, sum) => ({ k, v: v + sum })),
  'broadcast to a constant': (rows, constant) =>
    constant.withBroadcast(rows, total).map(({ k, v }, sum) => ({ k, v: v + sum })),
  sum: (rows) => rows.groupBy('k').sum('v'),
  'keyed sum': (rows) => rows.keyBy('k').sum('v'),
  'first of a group': (rows) => rows.groupBy('k').sortGroup('v').first(1),
  'sort and first': (rows) => rows.sort('v', 'k').first(5),
  zipWithIndex: (rows) =>
    rows
      .partitionByRange('v', 'k')
      .sortPartition('v', 'k')
      .zipWithIndex()
      .map(([index, { k, v }]) => ({ k, v: v + index })),
  mapPartition: (rows) => rows.global().mapPartition((all) => [{ k: 0, v: total(all) }].filter(({ v }) => v > 0)),
  process: (rows) =>
    rows.keyBy('k').process({
      state: { seen: valueState<number>() },
      onRecord: ({ k }, { state }) => [{ k, v: (state.seen.value = (state.seen.value ?? 0) + 1) }],
    }),
  window: (rows) =>
    rows
      .assignTimestamps(({ v }) => v)
      .keyBy('k')
      .window(tumbling(10))
      .sum('v'),
  'window without a key': (rows) =>
    rows
      .map(({ v }) => ({ k: 0, v }))
      .assignTimestamps(({ v }) => v)
      .window(tumbling(10))
      .sum('v'),
  'interval join': (rows, constant) => {
    const timed = (one: Rows) => one.assignTimestamps(({ v }) => v % 7).keyBy('k');
    return timed(rows).join(timed(constant)).between(-5, 5, both);
  },
};

describe('three rounds equal the body written three times', () => {
  test.each(Object.entries(BODIES))('%s', async (_, body) => {
    const { output } = await run(
      (env) => {
        const first = env.fromSequence(1, 20).map((v) => ({ k: v % 6, v }));
        const constant = env.fromSequence(3, 9).map((k) => ({ k, v: k }));
        const round = (rows: Rows) => body(rows, constant).map(moved);
        const looped = first.iterateBulk({ maxRounds: 3 }, round).map((row) => ({ ...row, isLooped: true }));
        return looped.union(round(round(round(first))).map((row) => ({ ...row, isLooped: false })));
      },
      { parallelism: 3 },
    );
    const [looped, written] = [true, false].map((side) =>
      sorted(output.filter(({ isLooped }) => isLooped === side).map(({ k, v }) => [k, v])),
    );
    expect(written).not.toEqual([]);
    expect(looped).toEqual(written);
  });
});
