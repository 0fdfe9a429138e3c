// Counts the words of the last two seconds, every second.
//
//   nc -lk 9000
//   millrace run examples/socket-word-count.ts [-- --port 9000]

import { createEnvironment, sliding } from 'millrace';

const env = createEnvironment();

env
  .socketTextStream('localhost', env.parameters.number('port', 9000))
  .flatMap((line) => line.split(/\s+/).filter(Boolean))
  .map((word) => ({ word, count: 1 }))
  .keyBy((w) => w.word)
  .window(sliding('2s', '1s', { time: 'processing' }))
  .sum('count')
  .print();

await env.execute('Socket window count');
