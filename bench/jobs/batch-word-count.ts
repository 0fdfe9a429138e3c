import { createEnvironment } from 'millrace';
import { hashText, mix } from './hash.ts';
import { checksumSink, executeTimed } from './measure.ts';

const env = createEnvironment();
env
  .readTextFile(env.parameters.string('input'))
  .flatMap((line) => line.split(' '))
  .groupBy((word) => word)
  .count()
  .sinkTo(checksumSink(([word, count]) => mix(hashText(word), count)));
await executeTimed(env);
