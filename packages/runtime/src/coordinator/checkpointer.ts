// Takes one checkpoint at a time: barrier, parts, manifest, head, commit. The head is the point of no return. Before
// it, a failure costs the checkpoint and nothing else; after it, the output must be committed, now or by a restore.

import {
  type CheckpointSettings,
  type CheckpointStats,
  formatDuration,
  type JobEvent,
  type JobResult,
  LONGEST_TIMER_MS,
  toFailure,
  UsageError,
} from '@millrace/core';
import { FileError } from '@millrace/files';
import type { Call, Command, SubtaskSnapshot } from '../deployment.ts';
import type { StatefulStep } from '../restore/identity.ts';
import { manifestName } from '../storage/checkpoint-store.ts';
import { hasOutput, type JobIdentity, type Manifest, type StoredDrops, type StoredStep } from '../storage/manifest.ts';
import { saveCheckpoint } from '../storage/savepoints.ts';
import type { Topology } from '../topology.ts';
import type { Accumulators } from './accumulators.ts';
import type { Commits } from './commits.ts';
import type { DroppedRecords } from './dropped-records.ts';
import type { ExecutionContext } from './execution-context.ts';
import { PendingCheckpoint, type StoredParts } from './pending-checkpoint.ts';
import type { Splits } from './splits.ts';

export interface CheckpointerOptions {
  readonly topology: Topology;
  readonly job: JobIdentity;
  readonly steps: readonly StatefulStep[];
  readonly run: ExecutionContext['run'];
  readonly execution: number;
  readonly settings: CheckpointSettings;
  readonly splits: Splits;
  readonly commits: Commits;
  readonly accumulators: Accumulators;
  readonly dropped: DroppedRecords;
  readonly isDrained: boolean;
  readonly disorder: () => number;
  readonly onCommitted: () => void;
  readonly resultOf: ExecutionContext['resultOf'];
  readonly broadcast: (command: Command) => void;
  readonly onEvent: (event: JobEvent) => void;
  readonly stop: AbortSignal;
}

export interface CheckpointRequest {
  readonly kind: CheckpointStats['kind'];
  readonly halts?: boolean;
  readonly isDrained?: boolean;
  /** An empty folder, for a savepoint. */
  readonly folder?: string;
}

export interface Completed {
  readonly checkpointId: number;
  readonly path: string | null;
  readonly result: JobResult;
}

/** A checkpoint was not taken, and the job is none the worse for it. */
export class CheckpointFailedError extends Error {}

/** A checkpoint that takes longer than this says how far it has come, so that one can see where it is stuck. */
const PROGRESS_MS = 1000;

export class Checkpointer {
  private readonly options: CheckpointerOptions;
  private pending: PendingCheckpoint | undefined;
  private base: { readonly id: number; readonly parts: StoredParts } | undefined;

  constructor(options: CheckpointerOptions) {
    this.options = options;
  }

  async storeBlock({ checkpointId, node, subtask, block }: Call & { type: 'store-block' }): Promise<void> {
    if (this.pending?.id === checkpointId) await this.pending.storeBlock(node, subtask, block);
  }

  takeSnapshot(snapshot: SubtaskSnapshot): void {
    const { pending } = this;
    for (const { node, prepared } of snapshot.steps) this.options.commits.add(node, prepared);
    if (pending?.id === snapshot.checkpointId) pending.take(snapshot).catch(pending.abort);
  }

  /** Fails the checkpoint that is waiting for its parts, if one is. */
  abort(reason: Error): void {
    this.pending?.abort(reason);
  }

  /** Rejects with a `CheckpointFailedError`, or with an error that the job cannot go on after. */
  async checkpoint(request: CheckpointRequest): Promise<Completed> {
    const { topology, splits, run, settings, broadcast, onEvent, resultOf } = this.options;
    const { kind, halts = false, folder } = request;
    const { storage } = run.store;
    const id = run.store.nextId();
    const pending = (this.pending = new PendingCheckpoint({
      id,
      kind,
      topology,
      splits: splits.atTrigger(),
      storage,
      base: this.base?.parts,
    }));
    const tell = (checkpoint: CheckpointStats): void => onEvent({ type: 'checkpoint', checkpoint });
    const failed = (error: unknown): never => {
      const { message } = toFailure(error);
      if (halts) broadcast({ type: 'resume', barrierId: id });
      tell(pending.stats('FAILED', null, message));
      // Every later one would fail in the same way.
      if (error instanceof UsageError) throw error;
      throw new CheckpointFailedError(`${kind === 'savepoint' ? 'Savepoint' : 'Checkpoint'} ${id} failed: ${message}`, {
        cause: error,
      });
    };

    tell(pending.stats('IN_PROGRESS'));
    const isAligned = settings.mode === 'exactly-once' || kind !== 'checkpoint';
    broadcast({
      type: 'checkpoint',
      barrier: {
        id,
        baseId: this.base?.id ?? 0,
        isAligned,
        halts,
        isSavepoint: kind === 'savepoint',
        isFinal: kind === 'final',
      },
    });
    const manifest = await this.store(pending, request).catch(failed);
    const path = folder ?? storage.pathOf(manifestName(id));
    // The checkpoint stands whatever becomes of its commit. A savepoint is copied after that.
    if (folder === undefined) tell(pending.stats('COMPLETED', path));
    await this.commit(manifest);
    if (folder !== undefined) {
      // A store that refuses the savepoint is no reason to end the job.
      await saveCheckpoint(folder, manifest, storage).catch((error: unknown) =>
        failed(error instanceof FileError ? new Error(error.message) : error),
      );
      tell(pending.stats('COMPLETED', path));
    }
    await run.store.prune().catch((error: unknown) => {
      onEvent({ type: 'warning', message: `Old checkpoints could not be deleted: ${toFailure(error).message}` });
    });
    return { checkpointId: id, path, result: manifest.result ?? resultOf(manifest.drops!, manifest.accumulators) };
  }

  private async store(pending: PendingCheckpoint, request: CheckpointRequest): Promise<Manifest> {
    const { run, settings, commits, dropped, disorder, onEvent, stop } = this.options;
    const { id } = pending;
    const onStop = (): void => pending.abort(new Error('The job stopped before it was complete'));
    const timeout = setTimeout(
      () =>
        pending.abort(
          new Error(`After ${formatDuration(settings.timeout)} it was still waiting for ${pending.waitingFor()}`),
        ),
      Math.min(settings.timeout, LONGEST_TIMER_MS),
    );
    let told = 0;
    const progress = setInterval(() => {
      const checkpoint = pending.stats('IN_PROGRESS');
      const stored = checkpoint.vertices.flat().filter(Boolean).length;
      if (stored > told) onEvent({ type: 'checkpoint', checkpoint });
      told = stored;
    }, PROGRESS_MS);
    stop.addEventListener('abort', onStop);
    if (stop.aborted) onStop();
    let manifest: Manifest;
    let parts: StoredParts;
    try {
      parts = await pending.stored;
      manifest = this.manifestOf(pending, request, parts, await dropped.prepare(id, disorder()));
      await run.store.putManifest(manifest);
    } catch (error) {
      await pending.abandon();
      await run.store.forget(id).catch(() => {});
      throw error;
    } finally {
      clearTimeout(timeout);
      clearInterval(progress);
      stop.removeEventListener('abort', onStop);
    }

    commits.isSettled = false;
    const completed = [...run.store.head.completed, id].slice(request.kind === 'final' ? -1 : -settings.retain);
    await run.store.update({ latest: id, completed, isCommitted: !hasOutput(manifest) });
    this.base = { id, parts };
    pending.splits.completed(parts);
    return manifest;
  }

  private async commit({ drops, result }: Manifest): Promise<void> {
    const { run, commits, dropped } = this.options;
    await commits.commit([drops!]);
    if (result) await commits.finish();
    dropped.noteCommitted();
    this.options.onCommitted();
    // Without this note a restore commits once more, and a sink may need its leftovers to tell that it is a repeat.
    await run.store.update({ isCommitted: true }).catch(() => {});
    commits.isSettled = run.store.head.isCommitted;
  }

  private manifestOf(
    { id, added, splits }: PendingCheckpoint,
    request: CheckpointRequest,
    parts: StoredParts,
    drops: StoredDrops,
  ): Manifest {
    const { topology, job, steps, run, execution, commits, resultOf } = this.options;
    const { keyGroups, nodes } = topology.plan;
    const stored = steps.map(({ node, ...identity }): StoredStep => {
      const entries = Object.entries(nodes[node].state?.entries ?? {});
      return {
        ...identity,
        entries: Object.fromEntries(
          entries.map(([name, { scope, kind, version }]) => [name, { scope, kind, version }]),
        ),
        subtasks: parts[node],
        discovery: splits.discoveryOf(node),
        startOver: nodes[node].startOver,
        owner: identity.role === 'operator' ? null : commits.owners[node],
        prepared: commits.preparedOf(node),
        ...(commits.leavesOpen(node) && { leavesOpen: true }),
      };
    });
    const isDrained = request.isDrained ?? this.options.isDrained;
    const accumulators = this.options.accumulators.totalOf(added.flat());
    const result = request.kind === 'final' ? resultOf(drops, accumulators) : null;
    const stopsAt = request.isDrained ? request.folder! : null;
    return {
      id,
      time: Date.now(),
      keyGroups,
      execution,
      isDrained,
      stopsAt,
      result,
      job,
      steps: stored,
      accumulators,
      drops,
      journal: run.journal,
    };
  }
}
