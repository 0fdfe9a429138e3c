import { createEnvironment, tumbling } from 'millrace';

const env = createEnvironment();
const bound = env.parameters.number('bound', Infinity);
env
  .readTextFile(env.parameters.string('input'))
  .filter((line) => !line.startsWith('origin,'))
  .map((line) => line.split(','))
  .map((fields) => ({ airport: fields[0], time: fields[14], count: 1 }))
  .assignTimestamps((row) => new Date(row.time), bound === Infinity ? {} : { outOfOrderness: bound })
  .keyBy('airport')
  .window(tumbling('1d'))
  .sum('count', ({ count }, { key, start }) => ({ day: `${key} ${new Date(start).toISOString().slice(0, 10)}`, count }))
  .print();
await env.execute('Daily weather');
