// Uses every kind of state, and commits results that show a record lost or counted twice in any of them.
// Its input is the numbers below the one in the file `limit`, in splits that it finds as that grows.

import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  broadcastState,
  createEnvironment,
  discard,
  fileSink,
  json,
  listState,
  mapState,
  operatorListState,
  sideOutput,
  type Source,
  tumbling,
  unionListState,
  valueState,
} from 'millrace';
import { KEYS, LAST, SKIPPED_EVERY, SPLIT_SIZE, TIMER_DELAY, WINDOW } from '../test-support/ledger-shape.ts';

const limit = (): number => Number(readFileSync('limit', 'utf8'));

const numbers: Source<number, number, number, number> = {
  name: 'numbers',
  bounded: false,
  discover({ memo: known = 0 }) {
    const count = Math.max(known, Math.ceil(limit() / SPLIT_SIZE));
    return { splits: Array.from({ length: count - known }, (_, at) => known + at), memo: count, againIn: 50 };
  },
  async *read(split, { cursor: next = split * SPLIT_SIZE, signal }) {
    while (next < (split + 1) * SPLIT_SIZE) {
      const count = Math.max(0, Math.min(limit(), (split + 1) * SPLIT_SIZE, next + 100) - next);
      yield { records: Array.from({ length: count }, (_, at) => next + at), next: (next += count) };
      await sleep(20, undefined, { signal });
    }
  },
};

const env = createEnvironment({ checkpoints: { interval: '200ms', retain: 1 } });
const into = (path: string) => fileSink<unknown>({ path, format: json() });
const timers = sideOutput<number>('timers');

const events = env
  .fromSource(numbers)
  .assignTimestamps((n) => n, { outOfOrderness: 0 })
  .mapAsync((n) => sleep(n % 3, { n, key: n % KEYS }), { timeout: '10m' })
  .uid('events');

const counts = events
  .keyBy('key')
  .process({
    state: { count: valueState<number>(), waiting: mapState<number, number>(), all: listState<number>() },
    onRecord({ n, key }, { state, timers }) {
      state.count.set((state.count.get() ?? 0) + 1);
      state.all.add(n);
      state.waiting.set(n + TIMER_DELAY, n);
      timers.event.set(n + TIMER_DELAY);
      return [{ key, count: state.count.get(), listed: state.all.get().length }];
    },
    onTimer({ time }, { state, output }) {
      output(timers, state.waiting.get(time)!);
      state.waiting.delete(time);
    },
  })
  .uid('counts');
counts.sinkTo(into('counts'));
counts.sideOutput(timers).sinkTo(into('timers'));

events
  .keyBy('key')
  .window(tumbling(WINDOW))
  .sum('n', ({ n }, { key, start }) => ({ key, start, sum: n }))
  .uid('windows')
  .sinkTo(into('windows'));

// Every subtask has all the numbers in its broadcast state, and between them they have each once in their lists.
events
  .connect(events.broadcast())
  .process({
    state: { seen: broadcastState<number, true>(), own: operatorListState<number>(), firsts: unionListState<number>() },
    onFirst({ n }, { state }) {
      if (n < LAST) state.own.add(n);
      if (n === 0) state.firsts.add(n);
    },
    *onSecond({ n }, { state }) {
      if (n < LAST) state.seen.set(n, true);
      else yield { seen: [...state.seen.entries()].length, own: state.own.get(), firsts: state.firsts.get() };
    },
  })
  .uid('lists')
  .sinkTo(into('lists'));

events
  .map(({ n }) => {
    if (n % SKIPPED_EVERY === 0) throw new Error('Set aside');
    return n;
  })
  .skipFailingRecords()
  .sinkTo(discard());

await env.execute('Ledger');
