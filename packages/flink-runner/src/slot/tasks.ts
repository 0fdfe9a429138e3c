import { graphOf, type Sampler, type Subtask, type Topology } from '@millrace/runtime/hosting';
import type { Connection } from '../wire/connection.ts';
import { metricsOf } from './metrics.ts';

/** Keeps Flink's task for each of a slot's subtasks informed. */
export class Tasks {
  /** Those that have a subtask in this slot. */
  readonly vertices: readonly number[];
  private readonly jvm: Connection;
  private readonly slot: number;
  private readonly sampler: Sampler;
  private readonly stepNames: readonly (readonly string[])[];
  private readonly told = new Map<number, 'ready' | 'finished'>();

  constructor(jvm: Connection, slot: number, topology: Topology, sampler: Sampler) {
    this.jvm = jvm;
    this.slot = slot;
    this.sampler = sampler;
    this.vertices = topology.vertices.flatMap(({ index, parallelism }) => (slot < parallelism ? index : []));
    this.stepNames = graphOf(topology).vertices.map(({ operators }) => operators);
  }

  follow(subtasks: readonly Subtask[]): void {
    for (const { isFinished, state, placement } of subtasks) {
      if (state.isRestored) this.tell(placement.vertex.index, isFinished ? 'finished' : 'ready');
    }
  }

  /** The slot has nothing more to run. */
  release(): void {
    for (const vertex of this.vertices) this.tell(vertex, 'finished');
  }

  sendMetrics(vertices = this.vertices): void {
    const sample = this.sampler.sample(undefined, undefined);
    for (const vertex of vertices)
      this.jvm.tell(vertex, metricsOf(sample.vertices[vertex][this.slot], this.stepNames[vertex]));
  }

  private tell(vertex: number, type: 'ready' | 'finished'): void {
    if (this.told.get(vertex) === type) return;
    this.told.set(vertex, type);
    if (type === 'finished') this.sendMetrics([vertex]);
    this.jvm.tell(vertex, { type });
  }
}
