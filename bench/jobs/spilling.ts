// One of the operations of ../spilling.ts, on records of which a third have the same key.

import { createEnvironment, type DataStream } from 'millrace';
import { mix } from './hash.ts';
import { checksumSink, executeTimed } from './measure.ts';
import { keyAt, TEXT } from './spilling-input.ts';

const env = createEnvironment({ batchMemory: Number(process.argv[process.argv.indexOf('--budget') + 1]) });
const size = env.parameters.number('size');
const numbers = (): DataStream<number> => env.fromSequence(0, size - 1);
const records = numbers().map((index) => ({ key: keyAt(index), index, text: TEXT }));
let position = 0;

const OPERATIONS: Record<string, () => DataStream<number>> = {
  exchange: () => records.rebalance().map(({ key, index }) => mix(key, index)),
  sort: () => records.sort('key').map(({ key }) => mix(position++, key)),
  group: () =>
    records.groupBy('key').reduceGroup((group, key) => {
      let sum = 0;
      for (const { index } of group) sum = (sum + index) | 0;
      return [mix(key, sum)];
    }),
  reduce: () =>
    records
      .groupBy('key')
      .sum('index')
      .map(({ key, index }) => mix(key, index)),
  join: () =>
    records.groupBy('key').join(
      numbers()
        .map((key) => ({ key, text: TEXT }))
        .groupBy('key'),
      ({ index }, { key }) => mix(key, index),
    ),
};
OPERATIONS[env.parameters.string('operation')]().sinkTo(checksumSink((digest) => digest));
await executeTimed(env);
