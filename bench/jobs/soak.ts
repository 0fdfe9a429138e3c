// The jobs of the soak. Each writes `{ seq, value }` for seq 0, 1, 2 and so on, with a value that follows from its seq.

import { setTimeout as sleep } from 'node:timers/promises';
import { createEnvironment, type DataStream, fileSink, json, listState, tumbling } from 'millrace';

type Results = DataStream<{ seq: number; value: number }>;

const KINDS: Record<string, (numbers: DataStream<number>) => Results> = {
  totals: (numbers) =>
    numbers
      .map((n) => ({ seq: n, value: n }))
      .keyBy(({ seq }) => seq % 10_000)
      .reduce((total, { seq, value }) => ({ seq, value: total.value + value })),

  windows: (numbers) =>
    numbers
      .map((n) => ({ n }))
      .keyBy(({ n }) => n % 100)
      .window(tumbling(1000))
      .sum('n', ({ n }, { key, start }) => ({ seq: start / 10 + key, value: n })),

  // Its keys are ever new, so whatever is kept of an old one adds up.
  timers: (numbers) =>
    numbers
      .keyBy((n) => Math.floor(n / 10))
      .process({
        state: { seen: listState<number>() },
        onRecord(n, { key, state, timers }) {
          state.seen.add(n);
          timers.event.set(key * 10 + 2000);
        },
        *onTimer(_, { key, state }) {
          yield { seq: key, value: state.seen.get().reduce((sum, n) => sum + n, 0) };
          state.seen.clear();
        },
      })
      .mapAsync((result) => sleep(result.seq % 5, result), { ordered: false }),
};

const env = createEnvironment();
// One subtask, so that each key has its numbers in order.
const numbers = env
  .fromSequence(0, Infinity, { perSecond: env.parameters.number('rate') })
  .setParallelism(1)
  .assignTimestamps((n) => n, { outOfOrderness: 0 })
  .setParallelism(1);
KINDS[env.parameters.string('kind')](numbers).sinkTo(fileSink({ path: env.parameters.string('out'), format: json() }));
await env.execute();
