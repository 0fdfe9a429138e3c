import { describeFailure } from '@millrace/core';
import type {
  CodeLocation,
  JobDetails,
  JobExceptions,
  JobFailure,
  JobOverview,
  JobSummary,
  ExecutionResult,
} from '@millrace/protocol';
import type { Job } from '../jobs/job.ts';
import { ENDPOINT } from './cluster.ts';
import { jobPlan } from './plan.ts';
import { countByState, FLINK_TASK_STATES, ioMetrics, timeSpan } from './tasks.ts';

const FLINK_JOB_STATES = [
  'INITIALIZING',
  'CREATED',
  'RUNNING',
  'FAILING',
  'FAILED',
  'CANCELLING',
  'CANCELED',
  'FINISHED',
  'RESTARTING',
  'SUSPENDED',
  'RECONCILING',
];

function jobTypeOf({ isBatch }: JobSummary): JobOverview['jobType'] {
  return isBatch ? 'BATCH' : 'STREAMING';
}

/** It reads only what stays in memory for a job in the history. */
export function jobOverview({ summary, taskCounts, entered }: Job): JobOverview {
  const counted = new Map(Object.entries(taskCounts));
  const counts = FLINK_TASK_STATES.map((state) => [state.toLowerCase(), counted.get(state) ?? 0] as const);
  return {
    jid: summary.id,
    name: summary.name,
    jobType: jobTypeOf(summary),
    state: summary.state,
    ...timeSpan(summary, Date.now()),
    'last-modification': Math.max(...entered.values()),
    tasks: { ...Object.fromEntries(counts), total: counts.reduce((sum, [, count]) => sum + count, 0) },
    'pending-operators': 0,
  };
}

export function jobDetails(job: Job): JobDetails {
  const { view } = job;
  const now = Date.now();
  const maxParallelism = job.execution?.graph.keyGroups ?? -1;
  return {
    jid: view.id,
    'application-id': view.id,
    name: view.name,
    isStoppable: false,
    state: view.state,
    'job-type': jobTypeOf(view),
    ...timeSpan(view, now),
    maxParallelism,
    now,
    timestamps: {
      ...Object.fromEntries(FLINK_JOB_STATES.map((state) => [state, 0])),
      ...Object.fromEntries(job.entered),
    },
    vertices: view.vertices.map((vertex) => ({
      id: vertex.id,
      // All of a job's vertices share its slots.
      slotSharingGroupId: view.id,
      name: vertex.name,
      maxParallelism,
      parallelism: vertex.parallelism,
      status: vertex.state,
      ...timeSpan(vertex, now),
      tasks: countByState(vertex.subtasks),
      metrics: ioMetrics(vertex.subtasks),
    })),
    'status-counts': countByState(view.vertices),
    plan: jobPlan(view),
    'pending-operators': 0,
    'dropped-records': view.dropped,
    warnings: view.warnings,
    'waiting-for': view.waitingFor,
    progress: view.progress,
    restarts: view.restarts,
    'restore-path': view.restorePath,
  };
}

export function jobExceptions({ failures }: Job, taskManagerId: string): JobExceptions {
  const entries = failures.recent.map(({ failure, time, vertex }) => ({
    exceptionName: failure.name,
    stacktrace: stackTrace(failure),
    timestamp: time,
    failureLabels: {},
    ...(vertex && {
      taskName: `${vertex.name} (${(failure.subtask ?? 0) + 1}/${vertex.parallelism})`,
      endpoint: ENDPOINT,
      taskManagerId,
    }),
    concurrentExceptions: [],
    failure,
  }));
  return { exceptionHistory: { entries, truncated: failures.count > entries.length } };
}

export function executionResult({ view }: Job): ExecutionResult {
  const { id, name, state, failure } = view;
  if (state !== 'FINISHED' && state !== 'FAILED' && state !== 'CANCELED') return { status: { id: 'IN_PROGRESS' } };
  const { duration, ...times } = timeSpan(view, Date.now());
  return {
    status: { id: 'COMPLETED' },
    'job-execution-result': {
      id,
      name,
      'application-id': id,
      'application-status': state === 'FINISHED' ? 'SUCCEEDED' : state,
      // Flink's are serialised Java objects.
      'accumulator-results': {},
      'net-runtime': duration,
      ...times,
      ...(failure && { 'failure-cause': { class: failure.name, 'stack-trace': stackTrace(failure) } }),
    },
  };
}

/** Flink's clients show this text alone, so it tells the whole story. */
function stackTrace(failure: JobFailure): string {
  const { location, stack } = failure;
  const place = location ? `\n  in: ${describeLocation(location)}` : '';
  return describeFailure(failure) + place + (stack === undefined ? '' : `\n\n${stack}`);
}

export function describeLocation({ file, line, column }: CodeLocation): string {
  return `${file}:${line}:${column}`;
}
