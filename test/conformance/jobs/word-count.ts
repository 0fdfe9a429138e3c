import { createEnvironment } from 'millrace';

const env = createEnvironment();
env
  .readTextFile(env.parameters.string('input'))
  .flatMap((line) => line.toLowerCase().match(/[a-z]+/g) ?? [])
  .map((word) => ({ word, count: 1 }))
  .keyBy('word')
  .sum('count')
  .print();
await env.execute('Word count');
