import { END_OF_TIME, type JobSample, NO_WATERMARK, type StepSample, type SubtaskSample } from '@millrace/core';
import { progressOf } from '../batch/progress.ts';
import type { Stages } from '../batch/stages.ts';
import type { SubtaskFigures } from '../deployment.ts';
import { hotKeysOf } from '../signals/hot-keys.ts';
import type { Gauges } from '../signals/gauges.ts';
import {
  allocateCounters,
  COUNTER,
  countersOf,
  preciseNow,
  STEP_COUNTER,
  stepCountersOf,
  timeSpent,
} from '../subtask/counters.ts';
import { commits, type Topology, type Vertex } from '../topology.ts';
import type { Accumulators } from './accumulators.ts';
import type { Splits } from './splits.ts';

const HOT_KEYS_SAMPLED = 3;

/** The coordinator's view of every subtask's counters. */
export class Sampler {
  readonly memory: SharedArrayBuffer;
  private readonly counters: Float64Array[][];
  private readonly figures: SubtaskFigures[][];
  private readonly gauges: Gauges[][];
  /** By node and slot. */
  private readonly stepCounters: Float64Array[][];
  private readonly topology: Topology;
  private readonly splits: Splits;

  constructor(topology: Topology, splits: Splits) {
    this.memory = allocateCounters(topology);
    this.topology = topology;
    this.splits = splits;
    this.gauges = topology.vertices.map(() => []);
    this.stepCounters = topology.plan.nodes.map((_, node) =>
      Array.from({ length: topology.slots }, (_, slot) => stepCountersOf(topology, this.memory, node, slot)),
    );
    this.figures = topology.vertices.map(() => []);
    this.counters = topology.vertices.map(({ index, parallelism }) =>
      Array.from({ length: parallelism }, (_, subtask) => countersOf(topology, this.memory, index, subtask)),
    );
  }

  /** The figures of vertices that finished in an earlier attempt. */
  adopt(earlier: Sampler, vertices: readonly Vertex[]): void {
    const copy = (to: Float64Array[], from: Float64Array[]): void => to.forEach((own, at) => own.set(from[at]));
    for (const { index, nodes } of vertices) {
      copy(this.counters[index], earlier.counters[index]);
      for (const node of nodes) copy(this.stepCounters[node], earlier.stepCounters[node]);
      this.figures[index] = earlier.figures[index];
      this.gauges[index] = earlier.gauges[index];
    }
  }

  take(figures: SubtaskFigures): void {
    this.figures[figures.vertex][figures.subtask] = figures;
  }

  takeGauges(subtasks: readonly Gauges[]): void {
    for (const gauges of subtasks) this.gauges[gauges.vertex][gauges.subtask] = gauges;
  }

  /** No subtask has passed a later barrier than the one whose output this was. */
  noteCommitted(): void {
    for (const counters of this.stepCounters.flat()) counters[STEP_COUNTER.committed] = counters[STEP_COUNTER.prepared];
  }

  hotKeysOf(node: number): ReturnType<typeof hotKeysOf> {
    return hotKeysOf(
      this.topology,
      node,
      this.gauges.flat().flatMap(({ keys }) => keys),
    );
  }

  sample(accumulators: Accumulators | undefined, stages: Stages | undefined): JobSample {
    const now = preciseNow();
    const later = new Set(stages?.laterVertices.map(({ index }) => index));
    const vertices = this.counters.map((subtasks, vertex) =>
      subtasks.map((counters, subtask) => ({
        ...sampleOf(counters, now, (lane) => this.splits.describeLane(vertex, subtask, lane)),
        ...(later.has(vertex) && { state: 'SCHEDULED' as const }),
        metrics: this.figures[vertex][subtask]?.metrics ?? [],
        ...this.stepsOf(vertex, subtask),
      })),
    );
    const added = this.figures.flat().map((figures) => figures.accumulators);
    const hotKeys = this.topology.plan.nodes.flatMap(({ inputs }, step) => {
      if (!inputs.some(({ partitioning }) => partitioning.strategy === 'HASH')) return [];
      const { sampled, keys } = this.hotKeysOf(step);
      return { step, sampled, keys: keys.slice(0, HOT_KEYS_SAMPLED).map(({ subtask, share }) => ({ subtask, share })) };
    });
    const show = (figures: readonly SubtaskFigures[]): JobSample['accumulators'] =>
      accumulators?.showAdded(figures.map((figures) => figures.accumulators)) ?? {};
    // A subtask that has reported nothing is a hole, which `flat` leaves out.
    const vertexAccumulators = this.figures.map((figures, vertex) => ({
      total: show(figures.flat()),
      subtasks: vertices[vertex].map((_, subtask) => show(figures.slice(subtask, subtask + 1).flat())),
    }));
    const time = Date.now();
    return {
      ...{ time, vertices, hotKeys, vertexAccumulators, accumulators: accumulators?.show(added) ?? {} },
      ...(stages && { batch: progressOf(stages, { samples: vertices, gauges: this.gauges }, time) }),
    };
  }

  /** One counter of every subtask. */
  all(counter: keyof typeof COUNTER): number[] {
    return this.counters.flat().map((counters) => counters[COUNTER[counter]]);
  }

  private stepsOf(vertex: number, subtask: number): Pick<SubtaskSample, 'steps' | 'splits'> {
    const gauges = this.gauges[vertex][subtask] as Gauges | undefined;
    const { nodes } = this.topology.vertices[vertex];
    const steps = nodes.map((node, place) => ({ ...this.countsOf(node, subtask), ...gauges?.steps[place] }));
    if (!gauges?.splits) return { steps };
    const { lanes, ...counts } = gauges.splits;
    const furthestBehind = lanes.map((lane) => this.splits.named(vertex, subtask, lane));
    return { steps, splits: { ...counts, furthestBehind } };
  }

  private countsOf(node: number, subtask: number): StepSample {
    const { work, parallelism } = this.topology.plan.nodes[node];
    const slots = this.stepCounters[node];
    const read = (counter: keyof typeof STEP_COUNTER): number => {
      let total = 0;
      for (let slot = subtask; slot < slots.length; slot += parallelism) total += slots[slot][STEP_COUNTER[counter]];
      return total;
    };
    return {
      recordsIn: read('recordsIn'),
      recordsOut: read('recordsOut'),
      lateRecords: read('lateRecords'),
      skippedRecords: read('skippedRecords'),
      ...(commits(work) && { uncommittedRecords: read('recordsOut') - read('committed') }),
    };
  }
}

function sampleOf(
  counters: Float64Array,
  now: number,
  describeLane: (lane: number) => string,
): Omit<SubtaskSample, 'metrics' | 'steps'> {
  const read = (counter: keyof typeof COUNTER): number => counters[COUNTER[counter]];
  const since = (counter: keyof typeof COUNTER): number => read(counter) && Math.max(0, Date.now() - read(counter));
  const hasStarted = read('startTime') > 0;
  const watermark = hasStarted ? read('watermark') : NO_WATERMARK;
  return {
    state: read('endTime') > 0 ? 'FINISHED' : hasStarted ? 'RUNNING' : 'INITIALIZING',
    startTime: read('startTime') || null,
    endTime: read('endTime') || null,
    recordsIn: read('recordsIn'),
    recordsOut: read('recordsOut'),
    bytesIn: read('bytesIn'),
    bytesOut: read('bytesOut'),
    busyMs: timeSpent(counters, 'busyMs', now),
    idleMs: timeSpent(counters, 'idleMs', now),
    backpressuredMs: timeSpent(counters, 'backpressuredMs', now),
    watermark: watermark === NO_WATERMARK ? null : watermark === END_OF_TIME ? Number.MAX_SAFE_INTEGER : watermark,
    watermarkHeldBy: hasStarted && read('laggingLane') >= 0 ? describeLane(read('laggingLane')) : null,
    lateRecords: read('lateRecords'),
    skippedRecords: read('skippedRecords'),
    strayTimestamps: read('strayTimestamps'),
    turnMs: since('turnStartedAt'),
    threadSilentMs: since('threadAliveAt'),
  };
}
