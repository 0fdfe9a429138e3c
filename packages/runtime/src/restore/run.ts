import { dirname, resolve } from 'node:path';
import { type JobResult, toFailure, UsageError } from '@millrace/core';
import type { Encoded } from '../encoded.ts';
import { checkedChunks, DamagedFileError } from '../storage/checked-files.ts';
import { CheckpointStore, idOfManifest, listIds, manifestName, type Restorable } from '../storage/checkpoint-store.ts';
import { folderStorage } from '../storage/folder-storage.ts';
import { lockFolder } from '../storage/lock.ts';
import { filesOf, type StoredJournal } from '../storage/manifest.ts';
import { memoryStorage } from '../storage/memory-storage.ts';
import { openRestorable } from '../storage/savepoints.ts';
import type { CheckpointStorage } from '../storage/storage.ts';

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
  /** Savepoints were given, but a later execution of the script took them. */
  readonly isBeforeSavepoint?: boolean;
}

/** One run of a script, through all its restarts: the checkpoints that it owns, and what its calls gave so far. */
export class Run {
  readonly journal: { setUps: (Encoded | null)[]; executions: (JobResult | null)[] };
  readonly store: CheckpointStore;
  private release: (() => void) | undefined;
  private readonly restoreFrom: readonly string[];
  /** The user's word to go back to this earlier checkpoint of the folder, until that has been stored. */
  private goingBackTo: number | undefined;

  private constructor(
    store: CheckpointStore,
    restoreFrom: readonly string[],
    close: () => void,
    goingBackTo?: number,
    journal?: StoredJournal | null,
  ) {
    this.store = store;
    this.restoreFrom = restoreFrom;
    this.release = close;
    this.goingBackTo = goingBackTo;
    this.journal = { setUps: [...(journal?.setUps ?? [])], executions: [...(journal?.executions ?? [])] };
  }

  static async open({ checkpointDir, restoreFrom: given, isDryRun }: RunOptions): Promise<Run> {
    const restoreFrom = given.map((path) => resolve(path));
    if (checkpointDir === undefined) return new Run(await CheckpointStore.open(memoryStorage()), restoreFrom, () => {});

    const folder = resolve(checkpointDir);
    const storage = folderStorage(folder);
    const close = isDryRun ? () => {} : await takeFolder(folder);
    try {
      const [path = ''] = restoreFrom;
      const ownId =
        restoreFrom.length === 1 && dirname(path) === folder ? idOfManifest(path.slice(folder.length + 1)) : undefined;
      const store = await CheckpointStore.open(storage, ownId !== undefined);
      const isNewRequest = restoreFrom.length > 0 && restoreFrom.join('\0') !== store.head.startedFrom.join('\0');
      if (isNewRequest && ownId === undefined && store.head.latest !== null) {
        throw new UsageError(
          `${folder} has checkpoints of a run that did not start from ${restoreFrom.join(' and ')}. ` +
            'Leave that out to resume the run, or use an empty checkpoint folder',
        );
      }
      // The same word again means resuming, unless that has become impossible once more.
      const goingBackTo = ownId !== undefined && (isNewRequest || (await isLatestDamaged(store))) ? ownId : undefined;
      const id = goingBackTo ?? store.head.latest;
      const journal = id === null ? null : (await store.load(id)).manifest.journal;
      return new Run(store, restoreFrom, close, goingBackTo, journal);
    } catch (error) {
      close();
      throw await withWayBack(error, storage, undefined);
    }
  }

  /** Lets go of the folder, until `reopen`. */
  close(): void {
    this.release?.();
    this.release = undefined;
  }

  async reopen(folder: string): Promise<void> {
    this.release ??= await takeFolder(folder);
  }

  /** Every file of it has been checked. With `isForAny`, savepoints are used whichever execution took them. */
  async startingPoint(execution: number, isForAny: boolean): Promise<StartingPoint> {
    await this.store.refresh();
    const id = this.goingBackTo ?? this.store.head.latest;
    try {
      const own = id === null ? undefined : await this.store.load(id);
      if (own && own.manifest.execution > execution) throw new UsageError('This execution failed in an earlier run');
      if (own?.manifest.execution === execution) return { from: await verified([own]), isOwn: true };
    } catch (error) {
      throw await withWayBack(error, this.store.storage, id ?? undefined);
    }
    const { startedFrom, restoredExecution } = this.store.head;
    if ((restoredExecution ?? execution) !== execution) return { from: [], isOwn: false };
    // Launched again before its first checkpoint, a run starts from the same savepoints even if they are not named.
    const given = await Promise.all((this.restoreFrom.length > 0 ? this.restoreFrom : startedFrom).map(openRestorable));
    const takenBy = given[0]?.manifest.execution ?? execution;
    if (isForAny || takenBy === execution) return { from: await verified(given), isOwn: false };
    return { from: [], isOwn: false, isBeforeSavepoint: takenBy > execution };
  }

  /** Stores that an execution has begun, and from what, before it does anything that would have to be undone. */
  async begin(execution: number, { from, isOwn }: StartingPoint): Promise<void> {
    const { goingBackTo, restoreFrom, store } = this;
    const isGoingBack = isOwn && goingBackTo !== undefined;
    await store.update({
      ...(restoreFrom.length > 0 && { startedFrom: restoreFrom }),
      ...((isGoingBack || (from.length > 0 && !isOwn)) && { restoredExecution: execution }),
      ...(isGoingBack && { latest: goingBackTo, isCommitted: from[0].isCommitted }),
    });
    if (isGoingBack) this.goingBackTo = undefined;
  }
}

async function takeFolder(folder: string): Promise<() => void> {
  const release = await lockFolder(folder).catch((error: unknown) => {
    throw new UsageError(`Cannot use ${folder} for checkpoints: ${toFailure(error).message}`);
  });
  if (release) return release;
  throw new UsageError(`Another run is using the checkpoint folder ${folder}. Stop it, or use another folder`);
}

async function verified(from: readonly Restorable[]): Promise<readonly Restorable[]> {
  for (const { manifest, storage } of from) {
    for (const file of filesOf(manifest.steps)) for await (const chunk of checkedChunks(storage, file)) void chunk;
  }
  return from;
}

async function isLatestDamaged(store: CheckpointStore): Promise<boolean> {
  try {
    if (store.head.latest !== null) await verified([await store.load(store.head.latest)]);
    return false;
  } catch (error) {
    if (error instanceof DamagedFileError) return true;
    throw error;
  }
}

/** Adds to the news of a damaged file how to go back. Only the user can decide that, since output may then repeat. */
async function withWayBack(
  error: unknown,
  storage: CheckpointStorage,
  damagedId: number | undefined,
): Promise<unknown> {
  if (!(error instanceof DamagedFileError)) return error;
  const ids = await listIds(storage);
  const intact = ids.filter((id) => id < (damagedId ?? Infinity) && !error.message.includes(manifestName(id)));
  const older = intact.at(-1);
  if (older === undefined) return error;
  return new UsageError(
    `${error.message}. To go back to an earlier checkpoint, and accept that output since then may repeat, ` +
      `name it: --from-savepoint ${storage.pathOf(manifestName(older))}`,
  );
}
