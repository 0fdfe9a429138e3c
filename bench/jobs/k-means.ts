import { createEnvironment } from 'millrace';
import { pipeline } from 'millrace/ml';
import { CLUSTERS, firstCentres, pointAt } from '../k-means-input.ts';
import { executeTimed } from './measure.ts';

const env = createEnvironment();
const figures = { inertia: NaN };
const points = env.fromSequence(0, env.parameters.number('size') - 1).map((index) => ({ point: pointAt(index) }));

pipeline('point')
  .kMeans({ k: CLUSTERS, initialCentres: firstCentres(), maxRounds: env.parameters.number('rounds'), tolerance: 0 })
  .fit(points)
  .sinkTo({
    name: 'Inertia',
    open: ({ send }) => ({ write: async ({ inertia }) => void (await send(inertia)) }),
    receive: (inertia) => void (figures.inertia = inertia as number),
  });
await executeTimed(env, figures);
