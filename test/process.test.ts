import { afterEach, describe, expect, test, vi } from 'vitest';
import { broadcastState, listState, mapState, tumbling, valueState } from '../src/index.ts';
import { partitionedSource, run, start } from './test-support/jobs.ts';
import { heldSource, until } from './test-support/recovery.ts';

afterEach(() => void vi.useRealTimers());

const oneKey = (env, records: unknown[]) => env.fromCollection(records).keyBy(() => 'key');

describe.each(['heap', 'disk'] as const)('on the %s backend', (stateBackend) => {
  test('changing an object read from state is an update, and what is emitted is not part of the state', async () => {
    const { output } = await run(
      (env) =>
        oneKey(env, [1, 2, 3])
          .process({
            state: { value: valueState(), list: listState(), map: mapState() },
            *onRecord(n, { state }) {
              const fresh = { seen: [] };
              if (n === 1) {
                state.value.set(fresh);
                state.list.add(fresh);
                state.map.set('k', fresh);
              }
              for (const held of [state.value.get(), state.list.get()[0], state.map.get('k')]) {
                held.seen.push(n);
                yield held;
              }
            },
          })
          .map((held) => held.seen.splice(0).join('')),
      { stateBackend },
    );
    expect(output).toEqual(['1', '1', '1', '12', '12', '12', '123', '123', '123']);
  });

  test('one object put into two states becomes two', async () => {
    const { output } = await run(
      (env) =>
        oneKey(env, [1, 2, 3, 4]).process({
          state: { a: valueState(), b: valueState() },
          onRecord(n, { state: { a, b } }) {
            const shared = { count: 0 };
            if (n === 1) {
              a.set(new Set());
              b.set(new Set());
            }
            if (n === 2) {
              a.get().add(shared);
              b.get().add(shared);
            }
            if (n === 3) [...a.get()][0].count++;
            if (n === 4) return [...a.get(), ...b.get()];
          },
        }),
      { stateBackend },
    );
    expect(output).toEqual([{ count: 1 }, { count: 0 }]);
  });

  test('a call that throws and is skipped leaves no state and no timer', async () => {
    const { output, dropped } = await run(
      (env) =>
        env
          .fromCollection([1, 2, 3])
          .assignTimestamps((n) => n)
          .keyBy(() => 0)
          .process({
            state: { seen: listState<number>() },
            onRecord(n, { state, timers }) {
              state.seen.add(n);
              timers.event.set(n);
              if (n === 2) throw new Error('no');
            },
            onTimer: ({ time }, { state }) => [[time, state.seen.get()]],
          })
          .skipFailingRecords(),
      { stateBackend },
    );
    expect(output).toEqual([
      [1, [1, 3]],
      [3, [1, 3]],
    ]);
    expect(dropped).toMatchObject([{ record: 2 }]);
  });

  test('values expire one by one, and are swept from keys that are never read again', async () => {
    vi.useFakeTimers({ toFake: ['Date'], now: 0 });
    const input = heldSource(['a', 'b', 'look', 'look', 'look']);
    const ttl = 400;
    const job = start(
      (env) =>
        env
          .fromSource(input.source)
          .keyBy(() => 0)
          .process({
            state: {
              value: valueState({ ttl }),
              list: listState({ ttl }),
              map: mapState({ ttl }),
              refreshed: valueState({ ttl, refreshOnRead: true }),
            },
            onRecord(item, { state: { value, list, map, refreshed } }) {
              if (item === 'look') return [[value.get(), list.get(), map.size, map.has('a'), refreshed.get()]];
              value.set(item);
              list.add(item);
              map.set(item, 1);
              refreshed.set(item);
            },
          }),
      { stateBackend, checkpoints: { interval: '1h' } },
    );
    for (const [index, time] of [0, 100, 399, 400, 500].entries()) {
      vi.setSystemTime(time);
      await input.release(index + 1);
      await job.request({ type: 'checkpoint' });
    }
    expect(job.output).toEqual([
      ['b', ['a', 'b'], 2, true, 'b'],
      ['b', ['b'], 1, false, 'b'],
      [undefined, [], 0, false, 'b'],
    ]);

    const written = () => job.events.findLast((event) => event.type === 'checkpoint').checkpoint.writtenBytes;
    await job.request({ type: 'checkpoint' });
    const whenUnchanged = written();
    vi.useRealTimers();
    await vi.waitFor(async () => {
      await job.request({ type: 'checkpoint' });
      // The heap starts a new, empty chain of files; the disk logs the removals.
      const { stateBytes } = job.events.findLast((event) => event.type === 'checkpoint').checkpoint;
      expect(stateBackend === 'heap' ? stateBytes === whenUnchanged : written() > whenUnchanged).toBe(true);
    }, 30_000);
    await job.cancel();
  });
});

test("timers fire in order of time, once each, with Flink's rules for those behind the watermark", async () => {
  const { output } = await run((env) =>
    env
      .fromCollection([10, 30, 20, 40, 35])
      .assignTimestamps((time) => time, { outOfOrderness: 0 })
      .keyBy(() => 0)
      .process({
        onRecord(time, { timers }) {
          if (time === 10) for (const at of [25, 15, 15]) timers.event.set(at);
          if (time === 20) timers.event.set(5);
          return [`record ${time}`];
        },
        onTimer({ time }, { timers, watermark, timestamp }) {
          if (time === 15) timers.event.set(16);
          return [`timer ${timestamp} at ${watermark}`];
        },
      }),
  );
  expect(output).toEqual([
    ...['record 10', 'record 30', 'timer 15 at 29', 'timer 16 at 29', 'timer 25 at 29'],
    ...['record 20', 'record 40', 'timer 5 at 39', 'record 35'],
  ]);
});

test("a timer's results reach a later window before the watermark does, however many there are", async () => {
  const { output, dropped } = await run((env) =>
    env
      .fromCollection([0, 100])
      .assignTimestamps((time) => time, { outOfOrderness: 0 })
      .keyBy((time) => time)
      .process({
        onRecord(time, { timers }) {
          timers.event.set(time + 5);
          return Array(50_000).fill({ n: 1 });
        },
        onTimer: () => Array(50_000).fill({ n: 1 }),
      })
      .window(tumbling(10))
      .sum('n'),
  );
  expect({ output, dropped }).toEqual({ output: [{ n: 100_000 }, { n: 100_000 }], dropped: [] });
});

test('a processing-time timer fires by the clock, and has no timestamp', async () => {
  const topic = partitionedSource<string>(1);
  const job = start((env) =>
    env
      .fromSource(topic.source)
      .keyBy((key) => key)
      .process({
        onRecord: (_, { timers, now }) => timers.processing.set(now + 30),
        onTimer: ({ kind, time }, { key, timestamp }) => [{ key, kind, timestamp, isDue: Date.now() >= time }],
      }),
  );
  topic.push(0, 'a');
  await until(() => expect(job.output).toEqual([{ key: 'a', kind: 'processing', timestamp: undefined, isDue: true }]));
  await job.cancel();
});

test('the keys of a map compare by value', async () => {
  const keys = [1, '1', [1], '\0[1]', { a: 1, b: 2 }, { b: 2, a: 1 }, [1], new Date(1), 1n];
  const { output } = await run((env) =>
    oneKey(env, keys).process({
      state: { map: mapState() },
      onRecord: (key, { state }) => (state.map.set(key, 0), [state.map.size]),
    }),
  );
  expect(output).toEqual([1, 2, 3, 4, 5, 5, 5, 6, 7]);
});

let kept;
test.each([
  [
    'state for keys without keyBy',
    (env) => env.fromCollection([1]).process({ state: { n: valueState() }, onRecord() {} }),
    'Call keyBy before',
  ],
  [
    'broadcast state without broadcast',
    (env) => oneKey(env, [1]).process({ state: { n: broadcastState() }, onRecord() {} }),
    'Call broadcast()',
  ],
  ['a bare function', (env) => oneKey(env, [1]).process(() => {}), 'process takes an object'],
  ['an async function', (env) => oneKey(env, [1]).process({ async onRecord() {} }), 'cannot be async'],
  [
    'a result that is not a list',
    (env) => oneKey(env, [1]).process({ onRecord: (n) => ({ n }) }),
    'must return an array',
  ],
  [
    'a timer without onTimer',
    (env) => oneKey(env, [1]).process({ onRecord: (_, c) => c.timers.processing.set(1) }),
    'needs onTimer',
  ],
  [
    'an event timer without timestamps',
    (env) => oneKey(env, [1]).process({ onRecord: (_, c) => c.timers.event.set(1), onTimer() {} }),
    'Call assignTimestamps',
  ],
  [
    'a handle kept for later',
    (env) =>
      oneKey(env, [1, 2]).process({
        state: { n: valueState() },
        onRecord: (n, { state }) => (kept ??= state.n).set(n),
      }),
    'only during the call',
  ],
  [
    'a function in state',
    (env) =>
      oneKey(env, [1]).process({
        state: { todo: listState() },
        onRecord: (_, { state }) => state.todo.add({ run() {} }),
      }),
    'todo.run is a function',
  ],
])('%s says what to do', async (_, build, message) => {
  await expect(run(build)).rejects.toThrow(message);
});
