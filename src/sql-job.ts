// For the job files that `millrace sql` and the server write. Jobs of your own use `millrace/sql`.

import {
  declareJob,
  exported,
  type FunctionReference,
  type Modules,
  printingConnector,
  type ResultFormat,
  RESULTS,
  type ScriptStep,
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

/** `data` is the JSON of the steps, in base64. */
export async function runScript(modules: Modules, data: string, format: ResultFormat): Promise<void> {
  for (const step of JSON.parse(Buffer.from(data, 'base64').toString()) as ScriptStep[]) {
    await ('lines' in step ? printAll(step.lines) : runJobs(modules, [step], format));
  }
}

async function printAll(records: readonly unknown[]): Promise<void> {
  const env = createEnvironment();
  env.fromCollection(records).setParallelism(1).print().setParallelism(1);
  await env.execute();
}

export async function printSignature(modules: Modules, reference: FunctionReference): Promise<void> {
  await printAll([exported(modules, reference).signature]);
}
