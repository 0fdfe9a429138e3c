import { createEnvironment } from 'millrace';
import { draw, mix } from './hash.ts';
import { checksumSink, executeTimed } from './measure.ts';

const env = createEnvironment();
const size = env.parameters.number('size');
const customerCount = Math.ceil(size / 20);
const customers = env.fromSequence(0, customerCount - 1).map((id) => ({ id, region: draw(1, id, 1000) }));
env
  .fromSequence(0, size - 1)
  .map((index) => ({ customer: draw(2, index, customerCount), amount: draw(3, index, 1000) }))
  .groupBy('customer')
  .join(customers.groupBy('id'), ({ amount }, { region }) => ({ region, amount }))
  .groupBy('region')
  .sum('amount')
  .sinkTo(checksumSink(({ region, amount }) => mix(region, amount)));
await executeTimed(env);
