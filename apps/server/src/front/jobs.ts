// A job on Flink, with those of our additions that can be told from Flink's replies.

import { describeException, NEVER_MS } from '@millrace/flink-runner';
import type { CheckpointStatistics, JobDetails, JobExceptions, JobFailure, JobState } from '@millrace/protocol';
import type { JobOverview, JobSummary, JobView, SavepointEntry, ServerMessage } from '@millrace/protocol';
import type { Client } from '@millrace/protocol/client';
import { checkpointStatistics } from '../flink/checkpoints.ts';
import { CheckpointHistory } from '../jobs/checkpoint-history.ts';
import { unlessMissing, withoutJavaClass } from './client.ts';
import { vertexView } from './vertices.ts';

type Entry = JobExceptions['exceptionHistory']['entries'][number];

/** Those of Flink's that we lack. */
const NEAREST_STATES: Partial<Record<string, JobState>> = { FAILING: 'CANCELLING', RECONCILING: 'INITIALIZING' };

export async function overviewOf(client: Client): Promise<ServerMessage> {
  const [overview, { jobs }] = await Promise.all([client.overview(), client.jobs()]);
  const slots = { total: overview['slots-total'], available: overview['slots-available'] };
  return { type: 'overview', slots, jobs: jobs.map(summaryOf).sort((a, b) => a.startTime - b.startTime) };
}

export async function detailsOf(client: Client, jobId: string): Promise<JobDetails> {
  return (await readJob(client, jobId)).details;
}

export async function viewOf(client: Client, jobId: string, withSubtasks: boolean): Promise<JobView> {
  const { details, ending, restarted } = await readJob(client, jobId);
  return {
    ...summaryOf(details),
    isBatch: details['job-type'] === 'BATCH' || undefined,
    sampleTime: details['end-time'] < 0 ? details.now : details['end-time'],
    vertices: await Promise.all(details.vertices.map((vertex) => vertexView(client, details, vertex, withSubtasks))),
    failure: ending?.failure ?? null,
    restarts: details.restarts,
    lastRestart: restarted ? { time: restarted.timestamp, delayMs: 0, failure: restarted.failure } : null,
    restorePath: details['restore-path'],
    ...{ warnings: [], dropped: { late: 0, skipped: 0 }, accumulators: [] },
  };
}

export async function exceptionsOf(client: Client, jobId: string): Promise<JobExceptions> {
  const { exceptionHistory: history, ...rest } = await client.exceptions(jobId);
  const entries = history.entries.map((entry) => ({ ...entry, failure: failureOf(entry.stacktrace) }));
  return { ...rest, exceptionHistory: { ...history, entries } };
}

export async function checkpointsOf(client: Client, jobId: string): Promise<ServerMessage> {
  const [config, statistics = checkpointStatistics(new CheckpointHistory())] = await Promise.all([
    client.checkpointConfig(jobId).catch(unlessMissing),
    statisticsOf(client, jobId).catch(unlessMissing),
  ]);
  return { type: 'checkpoints', jobId, config: config && config.interval < NEVER_MS ? config : null, statistics };
}

export async function statisticsOf(client: Client, jobId: string): Promise<CheckpointStatistics> {
  const statistics = await client.checkpoints(jobId);
  const { restored } = statistics.latest;
  if (restored) Object.assign(restored, { external_paths: [restored.external_path ?? []].flat(), steps: [] });
  return statistics;
}

/** Flink remembers the latest, and those among its last few checkpoints. */
export async function savepointsOf(client: Client, jobId: string): Promise<SavepointEntry[]> {
  const { latest, history = [] } = (await client.checkpoints(jobId).catch(unlessMissing)) ?? {};
  const byId = new Map([...history, latest?.savepoint ?? []].flat().map((each) => [each.id, each]));
  return [...byId.values()].reverse().flatMap(({ id, is_savepoint, trigger_timestamp, external_path, state_size }) => {
    if (!is_savepoint || !external_path) return [];
    return { id, time: trigger_timestamp, location: external_path, bytes: state_size, disposed: false };
  });
}

/** From a Java stack trace: the failure of a millrace job with its own stack, or else the root cause. */
export function failureOf(trace: string): JobFailure {
  const described = describeException(trace);
  const [, name = 'Error'] = /^(?:\w+\.)+([\w$]+)(?::|$)/.exec(described) ?? [];
  const [message] = withoutJavaClass(described).split('\n    at ');
  const stack = described.includes('\n    at ') ? described : trace.split('\nCaused by: ').at(-1)!.trimEnd();
  return { name, message, stack };
}

async function readJob(
  client: Client,
  jobId: string,
): Promise<{ details: JobDetails; ending: Entry | undefined; restarted: Entry | undefined }> {
  const [job, exceptions, statistics, [counted]] = await Promise.all([
    client.job(jobId),
    exceptionsOf(client, jobId),
    client.checkpoints(jobId).catch(unlessMissing),
    client.call('GET /jobs/:jobId/metrics', { params: { jobId }, query: { get: 'numRestarts' } }),
  ]);
  const failures = exceptions.exceptionHistory.entries;
  const ending = job.state.startsWith('FAIL') ? failures.shift() : undefined;
  const { completed, savepoint, restored } = statistics?.latest ?? {};
  const newest = [completed, savepoint].filter((each) => each?.discarded === false).sort((a, b) => a!.id - b!.id);
  const path = (newest.at(-1) ?? restored)?.external_path;
  const details = {
    ...job,
    ...{ warnings: [], 'waiting-for': null },
    // The metric is some seconds old, and the list of failures is cut short.
    restarts: Math.max(Number(counted?.value ?? 0), failures.length),
    // Flink writes a remark in angle brackets for a checkpoint that has no path.
    'restore-path': path && !path.startsWith('<') ? path : null,
  };
  return { details, ending, restarted: failures.at(0) };
}

function summaryOf(job: JobOverview | JobDetails): JobSummary {
  const { jid: id, name, state, 'start-time': startTime, 'end-time': end } = job;
  const endTime = end < 0 ? null : end;
  return { id, name, state: NEAREST_STATES[state] ?? state, startTime, endTime, slots: 0, waitingFor: null };
}
