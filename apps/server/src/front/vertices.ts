// The figures of a vertex and of its subtasks, from Flink's metrics.

import type { IoMetrics, JobDetails, Metrics, SubtaskView, TaskState, VertexView } from '@millrace/protocol';
import type { Client } from '@millrace/protocol/client';
import { backpressureLevel } from '../jobs/metrics.ts';

type Task = Pick<JobDetails['vertices'][number], 'status' | 'start-time' | 'end-time' | 'metrics'>;
type Params = Readonly<Record<'jobId' | 'vertexId', string>>;
type Gauge = keyof typeof GAUGES;

/** With how a vertex's figure follows from those of its subtasks. */
const GAUGES = {
  numRecordsInPerSecond: 'sum',
  numRecordsOutPerSecond: 'sum',
  numBytesInPerSecond: 'sum',
  numBytesOutPerSecond: 'sum',
  busyTimeMsPerSecond: 'max',
  idleTimeMsPerSecond: 'min',
  backPressuredTimeMsPerSecond: 'max',
} as const;
const NAMES = Object.keys(GAUGES);
/** Flink reads no request line of more than 4,096 bytes. */
const SUBTASKS_PER_REQUEST = 16;

/** Those of Flink's that we lack. */
const NEAREST_STATES: Partial<Record<string, TaskState>> = {
  CREATED: 'SCHEDULED',
  DEPLOYING: 'INITIALIZING',
  RECONCILING: 'INITIALIZING',
};

export async function vertexView(
  client: Client,
  { jid: jobId, plan }: JobDetails,
  vertex: JobDetails['vertices'][number],
  withSubtasks: boolean,
): Promise<VertexView> {
  const { id, name, parallelism } = vertex;
  const params = { jobId, vertexId: id };
  const [gauges = [], watermarks = [], subtasks] = await Promise.all([
    ifRunning(vertex, () =>
      client.call('GET /jobs/:jobId/vertices/:vertexId/subtasks/metrics', { params, query: { get: NAMES.join() } }),
    ),
    ifRunning(vertex, () => client.call('GET /jobs/:jobId/vertices/:vertexId/watermarks', { params })),
    withSubtasks ? subtasksOf(client, params) : [],
  ]);
  const read = (gauge: Gauge): unknown => gauges.find(({ id }) => id === gauge)?.[GAUGES[gauge]];
  const lowest = watermarks.length > 0 ? Math.min(...watermarks.map(({ value }) => Number(value))) : undefined;
  const inputs = plan.nodes.find((node) => node.id === id)?.inputs ?? [];
  return {
    ...{ id, name, parallelism, subtasks, ...progressOf(vertex) },
    operators: [name.replaceAll(' -> ', ' → ')],
    inputs: inputs.map((input) => ({ id: input.id, strategy: input.ship_strategy })),
    metrics: metricsOf(vertex.metrics, read, lowest),
  };
}

export async function subtasksOf(client: Client, params: Params): Promise<SubtaskView[]> {
  const { subtasks } = await client.call('GET /jobs/:jobId/vertices/:vertexId', { params });
  const running = subtasks.filter(({ status }) => status === 'RUNNING');
  const values = new Map<string, unknown>();
  for (let at = 0; at < running.length; at += SUBTASKS_PER_REQUEST) {
    const ids = running
      .slice(at, at + SUBTASKS_PER_REQUEST)
      .flatMap(({ subtask }) => [...NAMES, 'currentInputWatermark'].map((name) => `${subtask}.${name}`));
    const read = await client.call('GET /jobs/:jobId/vertices/:vertexId/metrics', {
      params,
      query: { get: ids.join() },
    });
    for (const { id, value } of read) values.set(id, value);
  }
  return subtasks.map((task) => {
    const read = (name: string): unknown => values.get(`${task.subtask}.${name}`);
    return {
      ...{ index: task.subtask, ...progressOf(task), userMetrics: [] },
      metrics: metricsOf(task.metrics, read, Number(read('currentInputWatermark'))),
      busyMs: figure(task.metrics['accumulated-busy-time']),
      idleMs: figure(task.metrics['accumulated-idle-time']),
      backpressuredMs: figure(task.metrics['accumulated-backpressured-time']),
    };
  });
}

function ifRunning<T>({ status }: Task, ask: () => Promise<T>): Promise<T> | undefined {
  return status === 'RUNNING' ? ask() : undefined;
}

function progressOf(task: Task): Pick<VertexView, 'state' | 'startTime' | 'endTime'> {
  const [startTime, endTime] = [task['start-time'], task['end-time']].map((time) => (time > 0 ? time : null));
  return { state: NEAREST_STATES[task.status] ?? task.status, startTime, endTime };
}

function metricsOf(totals: IoMetrics, read: (gauge: Gauge) => unknown, watermark = NaN): Metrics {
  const backpressuredRatio = figure(read('backPressuredTimeMsPerSecond')) / 1000;
  return {
    recordsIn: totals['read-records'],
    recordsOut: totals['write-records'],
    bytesIn: totals['read-bytes'],
    bytesOut: totals['write-bytes'],
    ...{ lateRecords: 0, skippedRecords: 0, strayTimestamps: 0, watermarkHeldBy: null },
    recordsInPerSecond: figure(read('numRecordsInPerSecond')),
    recordsOutPerSecond: figure(read('numRecordsOutPerSecond')),
    bytesInPerSecond: figure(read('numBytesInPerSecond')),
    bytesOutPerSecond: figure(read('numBytesOutPerSecond')),
    busyRatio: figure(read('busyTimeMsPerSecond')) / 1000,
    idleRatio: figure(read('idleTimeMsPerSecond')) / 1000,
    backpressuredRatio,
    backpressure: backpressureLevel(backpressuredRatio),
    // Flink has the least Java `long` for none, and the greatest at the end of input.
    watermark: watermark > Number.MIN_SAFE_INTEGER ? Math.min(watermark, Number.MAX_SAFE_INTEGER) : null,
  };
}

/** What Flink has not measured is missing, or "NaN". */
function figure(value: unknown): number {
  return Number(value) || 0;
}
