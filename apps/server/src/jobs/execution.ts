import type { JobGraph, JobResult, JobSample } from '@millrace/core';
import { hasEnded, type JobView, type SubtaskView, type TaskState, type VertexView } from '@millrace/protocol';
import { subtaskMetrics, UNSTARTED, vertexMetrics } from './metrics.ts';

const RATE_WINDOW_MS = 2000;

/** A vertex is in the first of these states that one of its subtasks is in. */
const PRECEDENCE: readonly TaskState[] = [
  'FAILED',
  'CANCELING',
  'CANCELED',
  'RUNNING',
  'INITIALIZING',
  'SCHEDULED',
  'FINISHED',
];

export type Ending =
  | { readonly state: 'FINISHED'; readonly result?: JobResult }
  | { readonly state: 'FAILED'; readonly failure: { readonly vertexId?: string; readonly subtask?: number } }
  | { readonly state: 'CANCELED' };

export type DroppedCounts = Pick<JobResult, 'lateRecords' | 'skippedRecords'>;

export function sumDropped(counts: readonly DroppedCounts[]): DroppedCounts {
  return {
    lateRecords: counts.reduce((sum, { lateRecords }) => sum + lateRecords, 0),
    skippedRecords: counts.reduce((sum, { skippedRecords }) => sum + skippedRecords, 0),
  };
}

export interface SavedExecution extends Pick<Execution, 'graph' | 'attempt' | 'startTime' | 'sample'> {
  readonly droppedBefore: DroppedCounts;
  readonly ending: (Ending & { readonly time: number }) | undefined;
}

/** One attempt at one `env.execute()` of a job's script. */
export class Execution {
  readonly graph: JobGraph;
  /** How often the job had restarted before it. */
  readonly attempt: number;
  readonly startTime: number;
  /** The newest sample, and enough before it to span the window of the rates. */
  readonly #samples: JobSample[] = [];
  /** As the checkpoint that it was restored from has them: samples count only what came after. */
  #droppedBefore = sumDropped([]);
  #ending: (Ending & { readonly time: number }) | undefined;

  constructor(graph: JobGraph, attempt = 0, startTime = Date.now()) {
    this.graph = graph;
    this.attempt = attempt;
    this.startTime = startTime;
  }

  static load({ graph, attempt, startTime, sample, droppedBefore, ending }: SavedExecution): Execution {
    const execution = new Execution(graph, attempt, startTime);
    if (sample) execution.record(sample);
    execution.restore(droppedBefore);
    execution.#ending = ending;
    return execution;
  }

  save(): SavedExecution {
    const { graph, attempt, startTime, sample } = this;
    return { graph, attempt, startTime, sample, droppedBefore: this.#droppedBefore, ending: this.#ending };
  }

  get isRunning(): boolean {
    return this.#ending === undefined;
  }

  get sample(): JobSample | undefined {
    return this.#samples.at(-1);
  }

  get progress(): JobView['progress'] {
    if (!this.sample?.batch) return undefined;
    const { stage, stages, round, read, msLeft } = this.sample.batch;
    return { stage, stages, round, read, msLeft: this.isRunning ? msLeft : null };
  }

  get sampleTime(): number | null {
    return this.#samples.at(-1)?.time ?? null;
  }

  get dropped(): DroppedCounts {
    const result = this.#ending?.state === 'FINISHED' ? this.#ending.result : undefined;
    return result ?? sumDropped([this.#droppedBefore, ...(this.#samples.at(-1)?.vertices.flat() ?? [])]);
  }

  get accumulators(): JobView['accumulators'] {
    return Object.entries(this.#samples.at(-1)?.accumulators ?? {}).map(([name, value]) => ({ name, value }));
  }

  restore(dropped: DroppedCounts): void {
    this.#droppedBefore = dropped;
  }

  record(sample: JobSample): void {
    this.#samples.push(sample);
    // The distance is absolute because the clock may be set back.
    while (this.#samples.length > 2 && Math.abs(sample.time - this.#samples[1].time) >= RATE_WINDOW_MS) {
      this.#samples.shift();
    }
  }

  /** The first ending counts: the engine's own, or else that of the process. */
  end(ending: Ending): void {
    this.#ending ??= { ...ending, time: Date.now() };
  }

  vertices(cancelling: boolean): VertexView[] {
    return this.graph.vertices.map((vertex, position) => {
      const subtasks = Array.from({ length: vertex.parallelism }, (_, i) => this.#subtask(position, i, cancelling));
      const active = subtasks.filter(({ state }) => state !== 'FINISHED');
      const starts = subtasks.flatMap(({ startTime }) => startTime ?? []);
      const ends = subtasks.flatMap(({ endTime }) => endTime ?? []);
      return {
        id: vertex.id,
        name: vertex.name,
        operators: [...vertex.operators],
        parallelism: vertex.parallelism,
        inputs: [...vertex.inputs],
        feedback: vertex.feedback && [...vertex.feedback],
        stage: vertex.stage,
        strategy: this.sample?.batch?.strategies[position] ?? undefined,
        state: PRECEDENCE.find((state) => subtasks.some((subtask) => subtask.state === state))!,
        startTime: starts.length > 0 ? Math.min(...starts) : null,
        endTime: ends.length === subtasks.length ? Math.max(...ends) : null,
        metrics: vertexMetrics(
          subtasks.map(({ metrics }) => metrics),
          active.map(({ metrics }) => metrics),
        ),
        subtasks,
      };
    });
  }

  #subtask(vertex: number, index: number, cancelling: boolean): SubtaskView {
    const [oldest, newest] = [this.#samples.at(0), this.#samples.at(-1)];
    const now = newest?.vertices[vertex][index] ?? UNSTARTED;
    const state = now.state === 'FINISHED' ? now.state : (this.#imposedState(vertex, index, cancelling) ?? now.state);
    const earlier = oldest === newest ? undefined : oldest;
    const since = Math.max(earlier?.time ?? 0, now.startTime ?? Infinity);
    const elapsedMs = newest && !hasEnded(state) ? newest.time - since : 0;
    return {
      index,
      state,
      startTime: now.startTime,
      endTime: now.endTime ?? this.#ending?.time ?? null,
      metrics: subtaskMetrics(now, earlier?.vertices[vertex][index] ?? UNSTARTED, elapsedMs),
      userMetrics: [...now.metrics],
      busyMs: now.busyMs,
      idleMs: now.idleMs,
      backpressuredMs: now.backpressuredMs,
    };
  }

  /** What the fate of the whole execution makes of a subtask that has not finished. */
  #imposedState(vertex: number, index: number, cancelling: boolean): TaskState | undefined {
    if (!this.#ending) return cancelling ? 'CANCELING' : undefined;
    if (this.#ending.state !== 'FAILED') return this.#ending.state;
    // As in Flink, the subtask at fault has failed and the rest are cancelled. With none named, all have failed.
    const { id } = this.graph.vertices[vertex];
    const { vertexId = id, subtask = index } = this.#ending.failure;
    return vertexId === id && subtask === index ? 'FAILED' : 'CANCELED';
  }
}
