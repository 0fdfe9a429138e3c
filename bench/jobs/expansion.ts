import { createEnvironment } from 'millrace';
import { mix } from './hash.ts';
import { checksumSink, executeTimed } from './measure.ts';

const env = createEnvironment();
const keys = env.parameters.number('keys');
env
  .fromCollection([env.parameters.number('size')])
  .flatMap(function* (size) {
    for (let index = 0; index < size; index++) yield { id: index % keys, count: 1 };
  })
  .keyBy((record) => record.id)
  .sum('count')
  .sinkTo(checksumSink(({ id, count }) => mix(id, count)));
await executeTimed(env);
