// The job whose state the fixtures hold, so it keeps its steps and its results. Until its input ends, it prints only
// each number that it reads; all else is printed at the end, from state.

import { createEnvironment, Decimal, listState, mapState, session, sliding, valueState } from 'millrace';
import { detect, pattern } from 'millrace/cep';

const env = createEnvironment({ checkpoints: { interval: '100ms' } });
const numbers = env.fromSequence(1, 300, { perSecond: 100 }).setParallelism(1).uid('numbers');
numbers.print().setParallelism(1);

const events = numbers
  .map((n) => ({ key: `key ${n % 3}`, n }))
  .setParallelism(1)
  .assignTimestamps(({ n }) => n * 10, { outOfOrderness: '1h' })
  .setParallelism(1)
  .uid('times');
const keyed = events.keyBy('key');

keyed.window(sliding('2s', '1s')).sum('n').uid('sliding').print();
keyed
  .window(session('1s'))
  .process((all) => [{ session: all[0].key, sum: all.reduce((sum, { n }) => sum + n, 0) }])
  .uid('sessions')
  .print();
keyed
  .reduce((sum, { key, n }) => ({ key, n: sum.n + n }))
  .uid('sums')
  .filter(({ n }) => n >= 14_950)
  .print();
keyed
  .process({
    state: { first: valueState<object>(), tens: listState<number>(), counts: mapState<number, number>() },
    onRecord({ n }, { state, timers }) {
      if (state.first.get() === undefined) {
        const collections = { map: new Map([[n, new Set(['é😀'])]]), bytes: Buffer.from([n]), absent: null };
        state.first.set({ big: 2n ** 70n, date: new Date(n), price: new Decimal(BigInt(n), 2), ...collections });
        timers.event.set(5000);
      }
      if (n % 10 === 0) state.tens.add(n);
      state.counts.set(n % 4, (state.counts.get(n % 4) ?? 0) + 1);
    },
    *onTimer(_, { key, state }) {
      yield { key, first: state.first.get(), tens: state.tens.get(), counts: [...state.counts.entries()].sort() };
    },
  })
  .uid('process')
  .print();

const firstAndLast = pattern<{ n: number }>()
  .begin('first')
  .where(({ n }) => n <= 3)
  .followedBy('last')
  .where(({ n }) => n > 297);
detect(keyed, firstAndLast, { time: 'processing' }).uid('pattern').print();

await env.execute('Stateful');
