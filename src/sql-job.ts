// For the job files that `millrace sql` and the server write. Jobs of your own use `millrace/sql`.

import {
  declareJob,
  exported,
  type FunctionReference,
  type Modules,
  printingConnector,
  type ResultFormat,
  RESULTS,
  type SqlJob,
} from '../packages/sql/src/job/index.ts';
import { createEnvironment } from './index.ts';

export async function runJobs(modules: Modules, jobs: readonly SqlJob[], format: ResultFormat): Promise<void> {
  for (const job of jobs) {
    const env = createEnvironment(job.environment);
    await declareJob(env, () => job, {
      functionOf: ({ reference }) => exported(modules, reference!),
      connectorOf: ({ name }) => (name === RESULTS ? printingConnector(format) : undefined),
    });
    await env.execute(job.name);
  }
}

export async function printSignature(modules: Modules, reference: FunctionReference): Promise<void> {
  const env = createEnvironment();
  env.fromCollection([exported(modules, reference).signature]).print();
  await env.execute();
}
