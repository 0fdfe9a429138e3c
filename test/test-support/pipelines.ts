// Random pipelines as plain data, with two meanings: as a job, and as slow and obvious code on arrays.
// Every step gives the same results in whatever order its records arrive.

import fc from 'fast-check';
import type * as Millrace from '../../src/index.ts';

export interface Row {
  key: string;
  time: number;
  value: number;
}

const parallelism = fc.option(fc.integer({ min: 1, max: 4 }), { nil: undefined });
const stage = fc.oneof(
  fc.record({ kind: fc.constantFrom('map', 'filter', 'flatMap', 'generator', 'count', 'rebalance'), parallelism }),
  fc.record({ kind: fc.constant('broadcast'), parallelism: fc.integer({ min: 1, max: 3 }) }),
  fc.record({
    kind: fc.constantFrom('sum', 'reduce', 'aggregate', 'merge'),
    size: fc.integer({ min: 1, max: 40 }),
    slide: fc.integer({ min: 4, max: 25 }),
    offset: fc.integer({ min: 0, max: 3 }),
    parallelism,
  }),
);
const row = fc.record(
  {
    key: fc.constantFrom('a', 'b', '中', 'long'.repeat(10)),
    time: fc.integer({ min: -60, max: 60 }),
    value: fc.nat(100),
  },
  { noNullPrototype: true },
);

export const pipelines = fc.record({
  splits: fc.array(fc.array(row, { maxLength: 60, size: 'max' }), { maxLength: 4 }),
  stages: fc.array(stage, { minLength: 1, maxLength: 4 }),
  batchSize: fc.constantFrom(1, 7, 1000),
  /** Whether watermarks flow while the input is read. The bound is wide enough to make nothing late. */
  hasBound: fc.boolean(),
});
export type Pipeline = typeof pipelines extends fc.Arbitrary<infer T> ? T : never;

const scale = (row: Row): Row => ({ ...row, value: row.value * 3 + 0.5 });
const isKept = (row: Row) => Math.floor(row.value) % 3 !== 0;
const spread = (row: Row): Row[] => Array.from({ length: Math.floor(row.value) % 3 }, (_, i) => ({ ...row, value: i }));

export function asJob(
  { sliding }: Pick<typeof Millrace, 'sliding'>,
  source: Millrace.DataStream<Row>,
  { stages, hasBound }: Pipeline,
): Millrace.DataStream<Row> {
  let stream = source.assignTimestamps((row) => row.time, hasBound ? { outOfOrderness: 120 } : {});
  for (const stage of stages) {
    const windows = () => stream.keyBy('key').window(sliding(stage.size, stage.slide, { offset: stage.offset }));
    const finish = (value: number, { key, end }: Millrace.Window<string>): Row => ({ key, time: end - 1, value });
    const summer = { create: () => 0, add: (sum: number, row: Row) => sum + row.value };
    stream = {
      map: () => stream.map(scale),
      filter: () => stream.filter(isKept),
      flatMap: () => stream.flatMap(spread),
      generator: () => stream.flatMap((row) => spread(row).values()),
      rebalance: () => stream.rebalance().map((row) => row),
      broadcast: () => stream.broadcast().map((row) => row),
      count: () =>
        stream
          .map((row) => ({ ...row, value: 1 }))
          .keyBy((row) => [row.key, row.time])
          .sum('value'),
      sum: () => windows().sum('value', (row, window) => finish(row.value, window)),
      reduce: () =>
        windows().reduce(
          (a, b) => ({ ...a, value: a.value + b.value }),
          (row, window) => finish(row.value, window),
        ),
      aggregate: () => windows().aggregate(summer, finish),
      merge: () => windows().aggregate({ ...summer, merge: (a, b) => a + b }, finish),
    }[stage.kind]();
    if (stage.parallelism) stream.setParallelism(stage.parallelism);
  }
  return stream;
}

export function asArrays({ splits, stages }: Pipeline): Row[] {
  return stages.reduce((rows, stage) => {
    if ('size' in stage) return windowSums(rows, stage);
    return {
      map: () => rows.map(scale),
      filter: () => rows.filter(isKept),
      flatMap: () => rows.flatMap(spread),
      generator: () => rows.flatMap(spread),
      rebalance: () => rows,
      broadcast: () => rows.flatMap((row) => Array(stage.parallelism).fill(row)),
      count: () => {
        const counts = new Map<string, number>();
        return rows.map((row) => {
          const id = `${row.key} ${row.time}`;
          return { ...row, value: counts.set(id, (counts.get(id) ?? 0) + 1).get(id)! };
        });
      },
    }[stage.kind]();
  }, splits.flat());
}

export interface Grid {
  size: number;
  slide: number;
  offset: number;
}

/** The starts of the windows that cover `time`, found by trying every start. */
export function windowStarts(time: number, { size, slide, offset }: Grid): number[] {
  return Array.from({ length: size }, (_, back) => time - back).filter((start) => (start - offset) % slide === 0);
}

function windowSums(rows: Row[], grid: Grid): Row[] {
  const sums = new Map<string, Row>();
  for (const { key, time, value } of rows) {
    for (const start of windowStarts(time, grid)) {
      const sum = sums.get(`${key} ${start}`)?.value ?? 0;
      sums.set(`${key} ${start}`, { key, time: start + grid.size - 1, value: sum + value });
    }
  }
  return [...sums.values()];
}
