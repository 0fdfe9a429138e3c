import { createEnvironment } from 'millrace';
import { draw, mix } from './hash.ts';
import { checksumSink, executeTimed } from './measure.ts';

const NAMES = Array.from({ length: 1000 }, (_, index) => `product-${index}`);

const env = createEnvironment();
let position = 0;
env
  .fromSequence(0, env.parameters.number('size') - 1)
  // `mix` gives no two numbers the same id, so there is one right order.
  .map((index) => ({ id: mix(0, index), name: NAMES[draw(1, index, NAMES.length)], amount: draw(2, index, 1000) }))
  .sort('id')
  .sinkTo(checksumSink(({ id, name, amount }) => mix(mix(position++, id), name.length + amount)));
await executeTimed(env);
