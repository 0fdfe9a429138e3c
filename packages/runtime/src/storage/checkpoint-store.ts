// One job's checkpoints in a storage.
//
// A checkpoint is complete when `job.json` names it, which is written after its state files and its manifest. Whatever
// else is found is the debris of a crash. Because the latest is named, a missing manifest is noticed, and not silently
// replaced by an older one.

import { randomBytes } from 'node:crypto';
import { UsageError } from '@millrace/core';
import { DamagedFileError, putDocument, readDocument } from './checked-files.ts';
import { STATE_FOLDER } from './folder-storage.ts';
import { filesOf, type Manifest } from './manifest.ts';
import type { CheckpointStorage } from './storage.ts';

const HEAD = 'job.json';
const STATE_FILE = new RegExp(`^${STATE_FOLDER}/\\d+-\\d+-\\d+$`);

export interface Head {
  /** Stands for this run of the job, through all its restarts. It sorts by the time of the first start. */
  readonly runId: string;
  readonly latest: number | null;
  /** Those that are kept, ascending. A manifest that is not among them never completed, and its output is gone. */
  readonly completed: readonly number[];
  /** Whether all that the latest checkpoint prepared is known to be committed. */
  readonly isCommitted: boolean;
  /** The paths that the user asked to restore from, which count only the first time. */
  readonly startedFrom: readonly string[];
  /** The execution that did start from them. */
  readonly restoredExecution: number | null;
  /** The earlier checkpoint that the user last asked for. */
  readonly wentBackTo: number | null;
}

/** A manifest, and where its files are. */
export interface Restorable {
  readonly manifest: Manifest;
  readonly storage: CheckpointStorage;
  readonly path: string | null;
  readonly isSavepoint: boolean;
  readonly isCommitted: boolean;
}

export function manifestName(id: number): string {
  return `chk-${id}.json`;
}

export function idOfManifest(name: string): number | undefined {
  const [, id] = /^chk-(\d+)\.json$/.exec(name) ?? [];
  return id === undefined ? undefined : Number(id);
}

export function stateFileName(checkpointId: number, node: number, subtask: number): string {
  return `${STATE_FOLDER}/${checkpointId}-${node}-${subtask}`;
}

export class CheckpointStore {
  readonly storage: CheckpointStorage;
  head: Head;
  private isHeadStored: boolean;
  private highestId: number;
  /** By checkpoint, the state files that it needs. */
  private readonly filesById = new Map<number, readonly string[]>();

  private constructor(storage: CheckpointStorage, head: Head | undefined, ids: readonly number[]) {
    const runId = `${new Date().toISOString().replace(/[-:]|\.\d+/g, '')}-${randomBytes(6).toString('hex')}`;
    this.storage = storage;
    const start = { startedFrom: [], restoredExecution: null, wentBackTo: null };
    this.head = head ?? { runId, latest: null, completed: ids, isCommitted: true, ...start };
    this.isHeadStored = head !== undefined;
    this.highestId = Math.max(head?.latest ?? 0, ...ids);
  }

  /** Writes nothing. With `trustsManifests`, a missing or damaged `job.json` is not an error. */
  static async open(storage: CheckpointStorage, trustsManifests = false): Promise<CheckpointStore> {
    const ids = await listIds(storage);
    const head = await readDocument<Head>(storage, HEAD).catch((error: unknown) => {
      if (trustsManifests && error instanceof DamagedFileError) return undefined;
      throw error;
    });
    if (!head && ids.length > 0 && !trustsManifests) throw new DamagedFileError(storage, HEAD, 'is missing');
    return new CheckpointStore(storage, head, ids);
  }

  nextId(): number {
    return ++this.highestId;
  }

  /** Reads the head again: a write of it that reported an error may still have taken effect. */
  async refresh(): Promise<void> {
    if (this.isHeadStored) this.head = (await readDocument<Head>(this.storage, HEAD)) ?? this.head;
  }

  async load(id: number): Promise<Restorable> {
    const { storage, head } = this;
    const manifest = await readDocument<Manifest>(storage, manifestName(id));
    if (!manifest) throw new DamagedFileError(storage, manifestName(id), 'is missing');
    if (!head.completed.includes(id))
      throw new UsageError(`${storage.pathOf(manifestName(id))} is not a completed checkpoint`);
    const isCommitted = head.latest !== null && (id < head.latest || (id === head.latest && head.isCommitted));
    return { manifest, storage, path: storage.pathOf(manifestName(id)), isSavepoint: false, isCommitted };
  }

  async update(change: Partial<Head>): Promise<void> {
    const head = { ...this.head, ...change };
    if (this.isHeadStored && JSON.stringify(head) === JSON.stringify(this.head)) return;
    await putDocument(this.storage, HEAD, head);
    this.head = head;
    this.isHeadStored = true;
  }

  /** The first step of completing a checkpoint. The second is to `update` the head. */
  async putManifest(manifest: Manifest): Promise<void> {
    await putDocument(this.storage, manifestName(manifest.id), manifest);
  }

  /** Deletes what was written for a checkpoint that the head has never named. */
  async forget(id: number): Promise<void> {
    const names = (await this.storage.list()).filter((name) => name.startsWith(`${STATE_FOLDER}/${id}-`));
    for (const name of [manifestName(id), ...names]) await this.storage.delete(name);
  }

  /** Deletes all that the head does not keep. No checkpoint may be in progress. */
  async prune(): Promise<void> {
    const names = await this.storage.list();
    const ids = await listIds(this.storage);
    const kept = this.head.completed;
    const needed = new Set<string>();
    for (const id of kept) for (const name of await this.filesNeededBy(id)) needed.add(name);
    for (const id of ids.filter((id) => !kept.includes(id))) {
      await this.storage.delete(manifestName(id));
      this.filesById.delete(id);
    }
    for (const name of names) if (STATE_FILE.test(name) && !needed.has(name)) await this.storage.delete(name);
  }

  private async filesNeededBy(id: number): Promise<readonly string[]> {
    const known = this.filesById.get(id);
    if (known) return known;
    // An older checkpoint that is damaged is of no use, and must not keep the others from being pruned.
    const steps = await this.load(id).then(
      ({ manifest }) => manifest.steps,
      (error: unknown) =>
        error instanceof DamagedFileError && id !== this.head.latest ? [] : Promise.reject(error as Error),
    );
    const names = filesOf(steps).map((file) => file.name);
    this.filesById.set(id, names);
    return names;
  }
}

/** Ascending. */
async function listIds(storage: CheckpointStorage): Promise<number[]> {
  return (await storage.list()).flatMap((name) => idOfManifest(name) ?? []).sort((a, b) => a - b);
}
