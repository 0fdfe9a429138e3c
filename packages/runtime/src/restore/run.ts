import { basename } from 'node:path';
import { type JobResult, UsageError } from '@millrace/core';
import { parentOf, resolvePath } from '@millrace/files';
import type { Encoded } from '../encoded.ts';
import { CheckpointStore, idOfManifest, type Restorable } from '../storage/checkpoint-store.ts';
import { folderStorage } from '../storage/folder-storage.ts';
import { type Hold, holdFolder } from '../storage/hold.ts';
import type { FinishedExecution, JobIdentity, Manifest } from '../storage/manifest.ts';
import { memoryStorage } from '../storage/memory-storage.ts';
import { openRestorable } from '../storage/savepoints.ts';
import { isDamaged, verified, withWayBack } from './damage.ts';

export interface RunOptions {
  /** Without one, checkpoints are in memory. */
  readonly checkpointDir: string | undefined;
  readonly restoreFrom: readonly string[];
  /** Takes no lock, and writes nothing. */
  readonly isDryRun: boolean;
}

/** What an execution starts from, and whether that is this run's own checkpoint. */
export interface StartingPoint {
  /** None for a start from nothing. */
  readonly from: readonly Restorable[];
  readonly isOwn: boolean;
}

/** One run of a script, through all its restarts: the checkpoints that it owns, and what its calls gave so far. */
export class Run {
  readonly journal = {
    setUps: {} as Record<string, Encoded>,
    kept: {} as Record<string, Encoded>,
    executions: [] as (FinishedExecution | null)[],
  };
  readonly store: CheckpointStore;
  private readonly held: { hold?: Hold };
  private savepoints: readonly string[] = [];
  /** The user's word to go back to this earlier checkpoint of the folder, until that has been stored. */
  private goingBackTo: number | undefined;
  /** The checkpoint that the run was opened at. */
  private resumed: Manifest | undefined;

  private constructor(store: CheckpointStore, held: { hold?: Hold }) {
    this.store = store;
    this.held = held;
  }

  static async open({ checkpointDir, restoreFrom, isDryRun }: RunOptions): Promise<Run> {
    const paths = restoreFrom.map((path) => resolvePath(path));
    const folder = checkpointDir === undefined ? undefined : resolvePath(checkpointDir);
    const held = { hold: isDryRun || folder === undefined ? undefined : await holdFolder(folder) };
    const storage = folder === undefined ? memoryStorage() : folderStorage(folder, () => held.hold);
    try {
      const ownId = paths.length === 1 && parentOf(paths[0]) === folder ? idOfManifest(basename(paths[0])) : undefined;
      const run = new Run(await CheckpointStore.open(storage, ownId !== undefined), held);
      if (ownId === undefined) run.startFrom(paths);
      else await run.goBackTo(ownId);
      await run.readJournal();
      return run;
    } catch (error) {
      await held.hold?.release();
      throw await withWayBack(error, storage);
    }
  }

  /** Lets go of the folder, until `reopen`. */
  async close(): Promise<void> {
    const { hold } = this.held;
    this.held.hold = undefined;
    await hold?.release();
  }

  async reopen(folder: string): Promise<void> {
    this.held.hold ??= await holdFolder(folder);
  }

  /** Fails if another run has taken the folder over. */
  async confirmHold(): Promise<void> {
    await this.held.hold?.confirm();
  }

  /** The result of an execution that had finished before the checkpoint, or the savepoint, of a later one. */
  async earlierResult(execution: number, job: JobIdentity): Promise<JobResult | undefined> {
    const { resumed } = this;
    if (!resumed || resumed.execution < execution) {
      const [{ manifest } = {}] = await this.openSavepoints(execution);
      const earlier = manifest?.journal?.executions[execution];
      return earlier && isSameExecution(earlier.job, job, manifest.job) ? earlier.result : undefined;
    }
    const earlier = this.journal.executions[execution];
    const isLatest = resumed.execution === execution;
    if (isLatest && !resumed.result) return undefined;
    if (!earlier) throw new UsageError('This execution failed in an earlier run, which has since gone on to the next');
    // The final checkpoint may still have output to commit.
    if (isSameExecution(earlier.job, job, isLatest ? undefined : resumed.job))
      return isLatest ? undefined : earlier.result;
    throw new UsageError(
      `In the checkpoint folder, execution ${execution + 1} of the script is another job, "${earlier.job.name}", which has ` +
        'finished. Use an empty folder; to keep the latest state, give the old one to --from-savepoint',
    );
  }

  /** From the checkpoint that the run goes on from, or else from its savepoints. */
  async keptUnder(key: string): Promise<Encoded | undefined> {
    const savepoints = this.resumed ? [] : await Promise.all(this.savepoints.map(openRestorable));
    const manifests = [this.resumed, ...savepoints.map(({ manifest }) => manifest)];
    return manifests.map((manifest) => manifest?.journal?.kept?.[key]).find((kept) => kept !== undefined);
  }

  /** Every file of it has been checked. */
  async startingPoint(execution: number): Promise<StartingPoint> {
    await this.store.refresh();
    const id = this.goingBackTo ?? this.store.head.latest;
    try {
      const own = id === null ? undefined : await this.store.load(id);
      if (own?.manifest.execution === execution) return { from: await verified([own]), isOwn: true };
    } catch (error) {
      throw await withWayBack(error, this.store.storage);
    }
    return { from: await verified(await this.openSavepoints(execution)), isOwn: false };
  }

  /** Stores that an execution has begun, and from what, before it does anything that would have to be undone. */
  async begin(execution: number, { from, isOwn }: StartingPoint): Promise<void> {
    const { goingBackTo, store } = this;
    if (isOwn && goingBackTo !== undefined) {
      const completed = store.head.completed.filter((id) => id <= goingBackTo);
      await store.update({ latest: goingBackTo, completed, wentBackTo: goingBackTo, isCommitted: from[0].isCommitted });
      this.goingBackTo = undefined;
    } else {
      await store.update(
        from.length > 0 && !isOwn ? { startedFrom: this.savepoints, restoredExecution: execution } : {},
      );
    }
  }

  private startFrom(paths: readonly string[]): void {
    const { startedFrom, latest } = this.store.head;
    if (paths.length > 0 && latest !== null && paths.join('\0') !== startedFrom.join('\0')) {
      throw new UsageError(
        `${this.store.storage.pathOf('')} has checkpoints of a run that did not start from ${paths.join(' and ')}. ` +
          'Leave that out to resume the run, or use an empty checkpoint folder',
      );
    }
    // Launched again before its first checkpoint, a run starts from the same savepoints even if they are not named.
    this.savepoints = paths.length > 0 ? paths : startedFrom;
  }

  /** The same word a second time means resuming, unless that has become impossible once more. */
  private async goBackTo(id: number): Promise<void> {
    const { wentBackTo, latest } = this.store.head;
    if (wentBackTo !== id || latest === null || (await isDamaged(this.store, latest))) this.goingBackTo = id;
  }

  private async readJournal(): Promise<void> {
    const id = this.goingBackTo ?? this.store.head.latest;
    if (id === null) return;
    const { journal, result, job, execution } = (this.resumed = (await this.store.load(id)).manifest);
    Object.assign(this.journal, structuredClone(journal));
    if (result) this.journal.executions[execution] = { job, result };
  }

  /** They are for the first execution that runs. */
  private async openSavepoints(execution: number): Promise<Restorable[]> {
    const isUsed = (this.store.head.restoredExecution ?? execution) !== execution;
    return isUsed ? [] : Promise.all(this.savepoints.map(openRestorable));
  }
}

/** Its code may have been edited, or its name may hold the time. A name that a `later` one shares tells nothing. */
function isSameExecution(stored: JobIdentity, job: JobIdentity, later: JobIdentity | undefined): boolean {
  return stored.code === job.code || (stored.name === job.name && later?.name !== job.name);
}
