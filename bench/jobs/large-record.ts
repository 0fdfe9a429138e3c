import { createEnvironment } from 'millrace';
import { hashText } from './hash.ts';
import { checksumSink, executeTimed } from './measure.ts';

const env = createEnvironment();
const pattern = env.parameters.string('pattern');
env
  .fromCollection([env.parameters.number('size')])
  .map((size) => ({ id: 1, text: ''.padEnd(size, pattern) }))
  .keyBy((record) => record.id)
  .reduce((_, latest) => latest)
  .sinkTo(checksumSink((record) => hashText(record.text)));
await executeTimed(env);
