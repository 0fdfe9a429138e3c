import { createEnvironment } from 'millrace';
import { digest, runningTotals } from './accounts.ts';
import { checksumSink, countingCheckpoints, executeTimed } from './measure.ts';

const env = createEnvironment();
const figures = { checkpoints: 0 };
const numbers = env.fromSequence(0, env.parameters.number('size') - 1);
runningTotals(numbers).sinkTo(countingCheckpoints(checksumSink(digest), figures));
await executeTimed(env, figures);
