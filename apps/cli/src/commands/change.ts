// The commands that start a job again under its id, with code that the server has.

import { Option, type Command } from 'commander';
import type { Triggered } from '@millrace/protocol/client';
import { dropStateOption } from '../options.ts';
import { action, type Result } from '../output/result.ts';
import { jobCommand, withJob, type RemoteJob, type RemoteOptions } from '../remote.ts';
import { interval, storagePath, wholeNumber } from '../values.ts';
import { awaitChange } from '../waiting.ts';

export interface ChangeOptions extends RemoteOptions {
  /** Milliseconds. */
  readonly saveTimeout?: number;
}

interface RestartOptions extends ChangeOptions {
  /** Absolute. */
  readonly fromSavepoint?: string;
  readonly allowNonRestoredState?: boolean;
}

interface RollbackOptions extends ChangeOptions {
  readonly fromSavepoint?: boolean;
  readonly allowNonRestoredState?: boolean;
}

export const saveTimeoutOption = new Option(
  '--save-timeout <time>',
  'how long the running job has to save its state, before its last checkpoint is used (default: 30s)',
).argParser(interval);

export function addChangeCommands(program: Command): void {
  const command = (name: string, description: string): Command =>
    jobCommand(program, name, description).addOption(saveTimeoutOption);

  command('rescale', "change a job's parallelism")
    .argument('<parallelism>', 'subtasks for each operator that does not set its own number', wholeNumber(1))
    .action(action(rescale));
  command('restart', 'start a job again from its latest state, or from a savepoint')
    .option('--from-savepoint <path>', 'go back to this savepoint; output since then repeats', storagePath)
    .addOption(dropStateOption)
    .action(action(restart));
  command('rollback', 'undo the last upgrade or rescale')
    .option('--from-savepoint', 'also go back to the state from before the upgrade; output since then repeats')
    .addOption(dropStateOption)
    .action(action(rollback));
}

export async function resultOfChange(job: RemoteJob, triggered: Triggered): Promise<Result> {
  const change = await awaitChange(job, triggered['request-id']);
  return { json: { jobId: job.jobId, ...change }, note: change.message };
}

function rescale(given: string, parallelism: number, options: ChangeOptions): Promise<Result> {
  return withJob(given, options, async (job) => {
    const parts = { params: { jobId: job.jobId }, body: { parallelism, timeout: options.saveTimeout } };
    return resultOfChange(job, await job.client.call('POST /jobs/:jobId/rescale', parts));
  });
}

function restart(given: string, options: RestartOptions): Promise<Result> {
  const { fromSavepoint: savepointPath, allowNonRestoredState, saveTimeout: timeout } = options;
  return withJob(given, options, async (job) => {
    const parts = { params: { jobId: job.jobId }, body: { savepointPath, allowNonRestoredState, timeout } };
    return resultOfChange(job, await job.client.call('POST /jobs/:jobId/restart', parts));
  });
}

function rollback(given: string, options: RollbackOptions): Promise<Result> {
  const { fromSavepoint, allowNonRestoredState, saveTimeout: timeout } = options;
  return withJob(given, options, async (job) => {
    const parts = { params: { jobId: job.jobId }, body: { fromSavepoint, allowNonRestoredState, timeout } };
    return resultOfChange(job, await job.client.call('POST /jobs/:jobId/rollback', parts));
  });
}
