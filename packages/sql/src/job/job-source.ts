// The job files that run what a session has compiled. What users wrote is in them only within JSON strings.

import type { FunctionReference } from '../catalog/catalog.ts';
import type { ResultFormat, SqlJob } from './job.ts';

export interface JobSource {
  readonly source: string;
  /** If not, the source is a bundle as it is. */
  readonly importsFunctions: boolean;
}

export function withModules(modules: readonly string[], entry: string, ...args: unknown[]): string {
  return [
    `import { ${entry} } from 'millrace/sql-job';`,
    ...modules.map((module, i) => `import * as module${i} from ${JSON.stringify(module)};`),
    `const modules = new Map([${modules.map((module, i) => `[${JSON.stringify(module)}, module${i}]`).join(', ')}]);`,
    `await ${entry}(modules, ...JSON.parse(${JSON.stringify(JSON.stringify(args))}));\n`,
  ].join('\n');
}

/** Runs the jobs one after the other. */
export function sourceOfJobs(jobs: readonly SqlJob[], format: ResultFormat): JobSource {
  const modules = modulesOf(jobs);
  return { source: withModules(modules, 'runJobs', jobs, format), importsFunctions: modules.length > 0 };
}

export function modulesOf(jobs: readonly SqlJob[]): string[] {
  return [...new Set(jobs.flatMap(({ functions }) => functions.flatMap(({ reference }) => reference?.module ?? [])))];
}

/** The last line that it prints is the function's signature, as JSON. */
export function sourceOfSignature(reference: FunctionReference): string {
  return withModules([reference.module], 'printSignature', reference);
}
