// The coordinator's record of a batch job's stages. It outlasts an attempt, so that only the stage that failed reruns.

import { closeSync } from 'node:fs';
import type { BatchChoice } from '@millrace/core';
import type { Report, SubtaskSnapshot } from '../deployment.ts';
import type { StoredDrops } from '../storage/manifest.ts';
import type { Exchange, Topology, Vertex } from '../topology.ts';
import { openNamelessFile } from './spill-file.ts';
import { inputSizes, type StageSetup, type StoredOutput } from './stage.ts';

export class Stages {
  /** How many have finished. */
  done = 0;
  /** Of their subtasks: prepared output, which is committed when the whole job has finished, and accumulators. */
  readonly snapshots: SubtaskSnapshot[] = [];
  drops: StoredDrops | undefined;
  /** By vertex. */
  readonly choices = new Map<number, BatchChoice>();
  private isClosed = false;
  private readonly stored = new Map<number, StoredOutput[]>();
  private readonly topology: Topology;
  private readonly scratchDir: string;

  constructor(topology: Topology, scratchDir: string) {
    this.topology = topology;
    this.scratchDir = scratchDir;
  }

  /** Undefined once all have finished. */
  get current(): readonly Vertex[] | undefined {
    return this.topology.stages[this.done];
  }

  get count(): number {
    return this.topology.stages.length;
  }

  get laterVertices(): Vertex[] {
    return this.topology.stages.slice(this.done + 1).flat();
  }

  get finishedVertices(): Vertex[] {
    return this.topology.stages.slice(0, this.done).flat();
  }

  /** For the current stage, from its start. No thread may still be running an earlier try of it. */
  setUp(): StageSetup {
    const { topology, stored, choices } = this;
    const vertices = this.current!;
    const memoryBytes = memoryShare(topology, vertices);
    for (const exchange of this.blocking('producer')) {
      this.release(exchange);
      const outputs: StoredOutput[] = [];
      stored.set(exchange.index, outputs);
      while (outputs.length < exchange.producer.parallelism) {
        const channels = Array.from({ length: exchange.consumer.parallelism }, () => []);
        outputs.push({ descriptor: openNamelessFile(this.scratchDir), channels });
      }
    }
    for (const vertex of vertices) {
      const { work } = topology.plan.nodes[vertex.nodes[0]];
      if (work.kind !== 'operator' || !work.choose) continue;
      const subtasks = Array.from({ length: vertex.parallelism }, (_, subtask) => subtask);
      const shares = subtasks.map((subtask) => inputSizes(topology, vertex, stored, [subtask]));
      choices.set(
        vertex.index,
        work.choose({ inputs: inputSizes(topology, vertex, stored, subtasks), shares, memoryBytes }),
      );
    }
    const used = [...this.blocking('producer'), ...this.blocking('consumer')];
    return { stored: new Map(used.map(({ index }) => [index, stored.get(index)!])), choices, memoryBytes };
  }

  noteStored({ subtask, channels }: Report & { type: 'stored' }): void {
    for (const [exchange, written] of channels) {
      const outputs = this.stored.get(exchange)!;
      outputs[subtask] = { ...outputs[subtask], channels: written };
    }
  }

  noteFinished(snapshots: readonly SubtaskSnapshot[], drops: StoredDrops): void {
    for (const exchange of this.blocking('consumer')) this.release(exchange);
    this.snapshots.push(...snapshots);
    this.drops = drops;
    this.done++;
  }

  /** The nodes whose output is prepared, and waits for the rest of the job. */
  get waitingNodes(): number[] {
    return this.isClosed ? [] : this.finishedVertices.flatMap(({ nodes }) => nodes);
  }

  close(): void {
    for (const exchange of this.topology.exchanges) this.release(exchange);
    this.isClosed = true;
  }

  /** The exchanges between stages that the current one is at this end of. */
  private blocking(end: 'producer' | 'consumer'): Exchange[] {
    return this.topology.exchanges.filter((edge) => edge.kind === 'blocking' && this.current!.includes(edge[end]));
  }

  private release({ index }: Exchange): void {
    for (const { descriptor } of this.stored.get(index) ?? []) closeSync(descriptor);
    this.stored.delete(index);
  }
}

function memoryShare({ plan }: Topology, vertices: readonly Vertex[]): number {
  const users = vertices
    .flatMap(({ nodes }) => nodes.map((node) => plan.nodes[node]))
    .reduce((sum, { work, parallelism }) => sum + (work.kind === 'operator' && work.usesMemory ? parallelism : 0), 0);
  return Math.floor(plan.batch!.memoryBytes / Math.max(1, users));
}
