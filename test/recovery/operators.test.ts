import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  aggregatingState,
  type DataStream,
  listState,
  mapState,
  reducingState,
  sliding,
  tumbling,
  valueState,
} from '../../src/index.ts';
import { sorted } from '../test-support/jobs.ts';
import { type Interruption, runInterrupted } from '../test-support/recovery.ts';

interface Event {
  key: unknown;
  time: number;
  n: number;
}

/** Time drifts forward, with some records late. */
const events = fc
  .array(
    fc.tuple(
      fc.constantFrom('a', 'b', 7, ['c', 1], { d: null }),
      fc.integer({ min: -25, max: 10 }),
      fc.oneof(fc.nat(9), fc.constant(0.5)),
    ),
    { minLength: 12, maxLength: 24 },
  )
  .map((rows) => rows.map(([key, skew, n], index): Event => ({ key, time: 4 * index + skew, n })));

const keyed = (stream: DataStream<Event>) => stream.assignTimestamps((e) => e.time, { outOfOrderness: 5 }).keyBy('key');
const gather = { create: () => [] as number[], add: (all: number[], e: Event) => (all.push(e.n), all) };
const withWindow = (result: unknown, window: object) => ({ ...window, result });

const operators: Record<string, (stream: DataStream<Event>) => DataStream<unknown>> = {
  sum: (s) => keyed(s).sum('n'),
  reduce: (s) => keyed(s).reduce((a, b) => ({ ...b, n: a.n * 2 + b.n })),
  'tumbling sum': (s) => keyed(s).window(tumbling(10)).sum('n', withWindow),
  'sliding sum': (s) => keyed(s).window(sliding(15, 5)).sum('n', withWindow),
  'sliding aggregate': (s) => keyed(s).window(sliding(15, 5)).aggregate(gather, withWindow),
  'window on a window': (s) =>
    keyed(s).window(tumbling(5)).sum('n').keyBy('key').window(tumbling(20)).sum('n', withWindow),
  'processing-time window': (s) =>
    s
      .keyBy('key')
      .window(tumbling('36500d', { time: 'processing' }))
      .aggregate(gather),
  'process with every kind of state': (s) =>
    keyed(s).process({
      state: {
        value: valueState<{ seen: number[] }>(),
        list: listState<number>({ ttl: '1h' }),
        map: mapState<[number], { count: number }>(),
        reducing: reducingState<number>((a, b) => a + b, { ttl: '1h' }),
        aggregating: aggregatingState(gather),
      },
      onRecord(event, { state, key, watermark }) {
        const value = state.value.get();
        if (value) value.seen.push(event.n);
        else state.value.set({ seen: [] });
        if (event.n === 0) state.list.clear();
        else state.list.add(event.n);
        const entry = state.map.get([event.n % 3]);
        if (!entry) state.map.set([event.n % 3], { count: 1 });
        else if (++entry.count > 2) state.map.delete([event.n % 3]);
        state.reducing.add(event.n);
        state.aggregating.add(event);
        const all = [value, state.list.get(), [...state.map.entries()], state.reducing.get(), state.aggregating.get()];
        return [{ key, watermark, all }];
      },
    }),
  'process with timers': (s) =>
    keyed(s).process({
      state: { deadline: valueState<number>() },
      onRecord(event, { state, timers }) {
        const deadline = state.deadline.get();
        if (deadline !== undefined && event.n > 4) timers.event.delete(deadline);
        state.deadline.set(event.time + 12);
        timers.event.set(event.time + 12);
      },
      *onTimer({ time }, { state, key }) {
        yield { key, time, deadline: state.deadline.get() };
        if (state.deadline.get() === time) state.deadline.clear();
      },
    }),
};

const instance = fc.record({
  parallelism: fc.integer({ min: 1, max: 3 }),
  stateBackend: fc.constantFrom('heap', 'disk'),
});
const restores = fc.infiniteStream(instance.map((options) => ({ crashes: false, options })));
const mixed = fc.infiniteStream(
  fc.oneof(
    fc.constant('none'),
    { arbitrary: fc.constant('checkpoint'), weight: 4 },
    fc.record({ crashes: fc.boolean(), options: instance }),
  ),
);

describe.each(Object.keys(operators))('%s', (name) => {
  const holds = (interruptions: fc.Arbitrary<Iterator<Interruption>>, numRuns: number) =>
    fc.assert(
      fc.asyncProperty(events, interruptions, async (events, interruptions) => {
        const undisturbed = await runInterrupted(events, operators[name], () => 'none');
        const disturbed = await runInterrupted(events, operators[name], () => interruptions.next().value);
        expect(undisturbed.output).not.toEqual([]);
        expect(sorted(disturbed.output)).toEqual(sorted(undisturbed.output));
        expect(sorted(disturbed.dropped)).toEqual(sorted(undisturbed.dropped));
        expect(disturbed.result.lateRecords).toBe(undisturbed.result.lateRecords);
      }),
      { numRuns: Math.ceil((numRuns * fc.readConfigureGlobal().numRuns!) / 100), endOnFailure: true },
    );

  test('is restored into a new instance after each record, at any parallelism and backend', () => holds(restores, 2));
  test('survives crashes between incremental checkpoints', () => holds(mixed, 4));
});
