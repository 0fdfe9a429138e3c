import { createEnvironment } from 'millrace';
import { draw, mix } from './hash.ts';
import { checksumSink, executeTimed } from './measure.ts';

interface Account {
  id: number;
  payments: number;
  total: number;
  latest: number;
}

/**
 * An account's running totals depend on which subtask's payment arrives first. So the digest is the hash of the new
 * state less the hash of the one before: the steps cancel out, leaving the final state, only if each of them is right.
 */
function digest({ id, payments, total, latest }: Account): number {
  return mix(mix(id, payments), total) - mix(mix(id, payments - 1), total - latest);
}

const env = createEnvironment();
env
  .fromSequence(0, env.parameters.number('size') - 1)
  .map((index) => {
    const amount = draw(2, index, 1000);
    return { id: draw(1, index, 1_000_000), payments: 1, total: amount, latest: amount };
  })
  .keyBy((account) => account.id)
  .reduce((a, b) => ({ id: a.id, payments: a.payments + b.payments, total: a.total + b.total, latest: b.latest }))
  .sinkTo(checksumSink(digest));
await executeTimed(env);
