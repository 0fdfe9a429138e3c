// SQL for a host, such as the command or the server. A session runs no job and no code of its user's:
//
//   const session = new Session({ catalog, signatureOf: signatureFrom(run) });
//   for (const statement of statementsOf(script)) {
//     const outcome = await session.execute(statement, script);
//     if (outcome.kind === 'job') start(sourceOfJobs([outcome.job], 'jsonl'));
//   }
//
// A job is JSON, and `sourceOfJobs` makes a job file of it for the launcher, which prints a query's changes. Sessions
// may share a `Catalog`, which hands each new version of itself to whoever stores it.

import type { FunctionSignature } from '../functions/user.ts';
import { sourceOfSignature } from '../job/job-source.ts';
import type { SessionOptions } from './session.ts';

export { Catalog, type StoredCatalog } from '../catalog/catalog.ts';
export { type JobSource, sourceOfJobs } from '../job/job-source.ts';
export type { ResultFormat, SqlJob } from '../job/job.ts';
export { splitStatements } from '../parse/parse.ts';
export { SqlError } from '../sql-error.ts';
export { claimFolder } from './checkpoint-folder.ts';
export { completionsOf } from './completions.ts';
export type { Outcome } from './outcome.ts';
export { Session, statementsOf } from './session.ts';

/** Learns a function's signature in another process. `run` runs the source of a job there, and gives what it printed. */
export function signatureFrom(run: (source: string) => Promise<string>): SessionOptions['signatureOf'] {
  return async (reference) => {
    const lines = (await run(sourceOfSignature(reference))).trimEnd().split('\n');
    return JSON.parse(lines[lines.length - 1]) as FunctionSignature<string>;
  };
}
