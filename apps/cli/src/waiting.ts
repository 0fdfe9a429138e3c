// Waiting for what a job on a server does. Each of these throws if it turns out otherwise.

import { setTimeout as sleep } from 'node:timers/promises';
import {
  ApiError,
  hasEnded,
  type ChangeResult,
  type ChangeStep,
  type JobDetails,
  type JobFailure,
} from '@millrace/protocol/client';
import { describeProgress } from './batch-progress.ts';
import { formatFailure } from './format-failure.ts';
import { CommandError } from './output/result.ts';
import type { RemoteJob } from './remote.ts';

export const pollMs = 100;
/** A checkpoint can complete before the first record has gone through, so alone it proves too little. */
const trialMs = 2000;

const steps: Record<ChangeStep, string> = {
  checking: 'Checking the code against the state',
  saving: 'Saving the state',
  starting: 'Starting the job',
  proving: 'Waiting for its first checkpoint',
  reverting: 'Going back to the earlier version',
};

export async function awaitChange(
  { client, jobId, show }: RemoteJob,
  triggerId: string,
): Promise<Partial<ChangeResult>> {
  for (; ; await sleep(pollMs)) {
    const { step, operation } = await client.call('GET /jobs/:jobId/changes/:triggerId', {
      params: { jobId, triggerId },
    });
    if (operation?.['failure-cause']) throw new CommandError(operation['failure-cause'].message, { jobId });
    if (operation) return operation;
    if (step) show(steps[step]);
  }
}

/** Until it has finished. */
export function awaitFinish(job: RemoteJob): Promise<JobDetails> {
  return follow(job, () => false);
}

/** Until it has finished, or has run for a moment and completed a checkpoint, with no restart meanwhile. */
export async function awaitSound(job: RemoteJob, isNew: boolean): Promise<JobDetails> {
  const { client, jobId } = job;
  const restartsBefore = isNew ? 0 : (await client.job(jobId)).restarts;
  let runningSince = Infinity;
  let checkpoint: Promise<void> | undefined;
  let verdict: { readonly failure?: string } | undefined;
  const details = await follow(job, async (details) => {
    const { state, restarts } = details;
    if (state === 'RESTARTING' || restarts > restartsBefore)
      throw await failureOf(job, 'has failed, and goes on restarting', state);
    if (state !== 'RUNNING' || isDeploying(details)) return false;
    runningSince = Math.min(runningSince, performance.now());
    if (performance.now() < runningSince + trialMs) return false;
    // The job is looked at once more after the verdict, since its own failure or end also fails a checkpoint.
    const isDecided = verdict !== undefined;
    checkpoint ??= tryCheckpoint(job).then((failure) => void (verdict = { failure }));
    return isDecided;
  });
  if (details.state !== 'RUNNING' || verdict?.failure === undefined) return details;
  throw new CommandError(`Job ${jobId} runs, but its checkpoint failed: ${verdict.failure}`, {
    jobId,
    state: details.state,
  });
}

/** Flink calls a job RUNNING while its tasks still wait for slots. The later stages of a batch job wait by design. */
function isDeploying({ 'job-type': type, vertices }: JobDetails): boolean {
  return type !== 'BATCH' && vertices.some(({ status }) => status !== 'RUNNING' && status !== 'FINISHED');
}

/** Gives the reason if it fails. A job that takes no checkpoints has no configuration for them. */
async function tryCheckpoint({ client, jobId }: RemoteJob): Promise<string | undefined> {
  try {
    await client.checkpointConfig(jobId);
    await client.checkpoint(jobId);
    return undefined;
  } catch (error) {
    if (error instanceof ApiError && error.status === 404) return undefined;
    await sleep(pollMs);
    return (error as Error).message;
  }
}

async function follow(
  job: RemoteJob,
  isEnough: (details: JobDetails) => boolean | Promise<boolean>,
): Promise<JobDetails> {
  for (; ; await sleep(pollMs)) {
    const details = await job.client.job(job.jobId);
    const { name, state } = details;
    if (state === 'FINISHED') return details;
    if (hasEnded(state)) throw await failureOf(job, `has ended as ${state}`, state);
    if (await isEnough(details)) return details;
    const detail = details['waiting-for'] ?? (details.progress && describeProgress(details.progress));
    job.show(`"${name}" is ${state}${detail ? `: ${detail}` : ''}`);
  }
}

async function failureOf(job: RemoteJob, what: string, state: string): Promise<CommandError> {
  const { jobId } = job;
  const failure = state === 'CANCELED' ? undefined : await latestFailure(job);
  return new CommandError(`Job ${jobId} ${what}${failure ? `:\n${formatFailure(failure)}` : ''}`, {
    jobId,
    state,
    failure,
  });
}

export async function latestFailure({ client, jobId }: RemoteJob): Promise<JobFailure | undefined> {
  return (await client.exceptions(jobId)).exceptionHistory.entries.at(0)?.failure;
}
