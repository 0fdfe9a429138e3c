import { type CheckpointStats, keyGroupsOfSubtask, type SubtaskCheckpoint } from '@millrace/core';
import type { SubtaskSnapshot } from '../deployment.ts';
import { StateFileWriter } from '../storage/checked-files.ts';
import { stateFileName } from '../storage/checkpoint-store.ts';
import { bytesOf, type StoredSubtask } from '../storage/manifest.ts';
import type { CheckpointStorage } from '../storage/storage.ts';
import type { Topology } from '../topology.ts';
import type { Totals } from './accumulators.ts';
import type { SplitsAtTrigger } from './splits.ts';

/** By node, then by subtask. */
export type StoredParts = readonly (readonly StoredSubtask[])[];

export interface PendingOptions {
  readonly id: number;
  readonly kind: CheckpointStats['kind'];
  readonly topology: Topology;
  readonly splits: SplitsAtTrigger;
  readonly storage: CheckpointStorage;
  /** Of the checkpoint that this one builds on. */
  readonly base: StoredParts | undefined;
}

/** A checkpoint from its trigger until every subtask's part is stored. */
export class PendingCheckpoint {
  readonly id: number;
  /** Rejects if a part cannot be stored, or with the reason given to `abort`. */
  readonly stored: Promise<StoredParts>;
  readonly abort: (reason: Error) => void;
  /** By vertex and subtask: what each has added to accumulators. */
  readonly added: Totals[][];
  readonly splits: SplitsAtTrigger;
  private readonly options: PendingOptions;
  private readonly triggerTime = Date.now();
  private readonly writers = new Map<string, StateFileWriter>();
  private readonly parts: StoredSubtask[][];
  private readonly figures: (SubtaskCheckpoint | null)[][];
  private complete!: (parts: StoredParts) => void;
  private isOpen = true;

  constructor(options: PendingOptions) {
    let abort!: (reason: Error) => void;
    this.id = options.id;
    this.options = options;
    this.splits = options.splits;
    this.added = options.topology.vertices.map(() => []);
    this.parts = options.topology.plan.nodes.map(() => []);
    this.figures = options.topology.vertices.map(({ parallelism }) => Array.from({ length: parallelism }, () => null));
    this.stored = new Promise((resolve, reject) => ([this.complete, abort] = [resolve, reject]));
    this.abort = (reason) => {
      this.isOpen = false;
      abort(reason);
    };
  }

  /** Never rejects: a block that cannot be stored fails the checkpoint, not the subtask. */
  async storeBlock(node: number, subtask: number, block: Uint8Array): Promise<void> {
    if (!this.isOpen) return;
    const name = stateFileName(this.id, node, subtask);
    if (!this.writers.has(name)) this.writers.set(name, new StateFileWriter(this.options.storage, name, this.id));
    await this.writers.get(name)!.write(block).catch(this.abort);
  }

  async take({ vertex, subtask, steps, accumulators, times }: SubtaskSnapshot): Promise<void> {
    if (!this.isOpen) return;
    const { topology, splits, base } = this.options;
    const keyGroups = keyGroupsOfSubtask(subtask, topology.plan.keyGroups, topology.vertices[vertex].parallelism);
    const parts: StoredSubtask[] = [];
    for (const step of steps) {
      const written = step.written ?? (await this.writers.get(stateFileName(this.id, step.node, subtask))?.finish());
      const kept = base?.[step.node][subtask].files.filter((file) => file.checkpointId >= step.keepsFilesFrom) ?? [];
      const part = {
        keyGroups,
        files: written ? [...kept, written] : kept,
        items: step.items,
        splits: splits.toStored(vertex, step.splits),
      };
      parts.push((this.parts[step.node][subtask] = part));
    }
    const onlyNew = parts.map((part) => ({
      ...part,
      files: part.files.filter((file) => file.checkpointId === this.id),
    }));
    this.added[vertex][subtask] = accumulators;
    this.figures[vertex][subtask] = {
      durationMs: Date.now() - this.triggerTime,
      startDelayMs: Math.max(0, times.reached - this.triggerTime),
      alignmentMs: times.aligned - times.reached,
      syncMs: times.released - times.aligned,
      writtenBytes: bytesOf(onlyNew),
      stateBytes: bytesOf(parts),
    };
    if (this.figures.flat().every(Boolean)) this.complete(this.parts);
  }

  /** Names the vertices that have yet to report, for when it has taken too long. */
  waitingFor(): string {
    const { plan, vertices } = this.options.topology;
    const late = vertices.filter(({ index }) => !this.figures[index].every(Boolean));
    return late.map(({ nodes }) => `"${nodes.map((node) => plan.nodes[node].name).join(' -> ')}"`).join(', ');
  }

  /** Closes the files of a checkpoint that failed. */
  async abandon(): Promise<void> {
    this.isOpen = false;
    for (const writer of this.writers.values()) await writer.abandon();
  }

  stats(status: CheckpointStats['status'], path: string | null = null, failure: string | null = null): CheckpointStats {
    const total = (field: 'writtenBytes' | 'stateBytes'): number =>
      this.figures.flat().reduce((sum, figures) => sum + (figures?.[field] ?? 0), 0);
    return {
      id: this.id,
      kind: this.options.kind,
      status,
      triggerTime: this.triggerTime,
      endTime: status === 'IN_PROGRESS' ? null : Date.now(),
      writtenBytes: total('writtenBytes'),
      stateBytes: total('stateBytes'),
      path,
      failure,
      vertices: this.figures.map((subtasks) => [...subtasks]),
    };
  }
}
