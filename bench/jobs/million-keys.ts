import { createEnvironment } from 'millrace';
import { digest, runningTotals } from './accounts.ts';
import { checksumSink, executeTimed } from './measure.ts';

const env = createEnvironment();
runningTotals(env.fromSequence(0, env.parameters.number('size') - 1)).sinkTo(checksumSink(digest));
await executeTimed(env);
