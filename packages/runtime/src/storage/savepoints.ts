// A savepoint is a checkpoint copied into a folder of its own, once its output is committed. It refers to nothing
// outside that folder, and nothing refers to it.

import { randomBytes } from 'node:crypto';
import { basename } from 'node:path';
import { UsageError } from '@millrace/core';
import { fileSystemOf, joinPath, parentOf, resolvePath } from '@millrace/files';
import { checkedChunks, putDocument, readDocument, StateFileWriter } from './checked-files.ts';
import { CheckpointStore, idOfManifest, type Restorable, stateFileName } from './checkpoint-store.ts';
import { folderStorage, STATE_FOLDER } from './folder-storage.ts';
import { filesOf, hasOutput, type Manifest, type StoredFile, type StoredStep } from './manifest.ts';
import type { CheckpointStorage } from './storage.ts';

const MANIFEST = 'savepoint.json';
/** Only a savepoint that Flink took holds prepared output. It gets this file once that is committed. */
const COMMITTED = 'committed';

export async function newSavepointFolder(directory: string): Promise<string> {
  const folder = joinPath(resolvePath(directory), `savepoint-${randomBytes(6).toString('hex')}`);
  await (await fileSystemOf(folder)).makeFolder(folder, { isPrivate: true });
  return folder;
}

export async function removeFolder(folder: string): Promise<void> {
  await (await fileSystemOf(folder)).removeAll(folder);
}

/** A step's state, and where its files can be read. */
export interface StepToSave {
  readonly step: StoredStep;
  readonly storage: CheckpointStorage;
}

/** Fills the empty `folder`. If that fails, the folder is removed. */
export async function writeSavepoint(
  folder: string,
  manifest: Omit<Manifest, 'steps'>,
  steps: readonly StepToSave[],
): Promise<void> {
  const target = folderStorage(folder);
  async function copy(from: CheckpointStorage, file: StoredFile, name: string): Promise<StoredFile> {
    const writer = new StateFileWriter(target, name, manifest.id);
    try {
      for await (const chunk of checkedChunks(from, file)) await writer.write(chunk);
      return await writer.finish();
    } finally {
      await writer.abandon();
    }
  }

  try {
    const copies: StoredStep[] = [];
    for (const { step, storage } of steps) {
      const subtasks = [];
      for (const subtask of step.subtasks) {
        const files: StoredFile[] = [];
        for (const file of subtask.files) {
          files.push(await copy(storage, file, stateFileName(files.length, copies.length, subtasks.length)));
        }
        subtasks.push({ ...subtask, files });
      }
      copies.push({ ...step, subtasks, owner: null, prepared: [], leavesOpen: undefined });
    }
    const journal = manifest.journal && { ...manifest.journal, setUps: {} };
    await putDocument(target, MANIFEST, {
      ...manifest,
      steps: copies,
      stopsAt: null,
      drops: null,
      journal,
    } satisfies Manifest);
  } catch (error) {
    await removeFolder(folder).catch(() => {});
    throw error;
  }
}

/** Copies a committed checkpoint to `folder`, unless that has been done. */
export async function saveCheckpoint(folder: string, manifest: Manifest, storage: CheckpointStorage): Promise<void> {
  if (await folderStorage(folder).read(MANIFEST, 0)) return;
  await (await fileSystemOf(folder)).makeFolder(folder, { isPrivate: true });
  await writeSavepoint(
    folder,
    manifest,
    manifest.steps.map((step) => ({ step, storage })),
  );
}

/** `path` is a savepoint, a checkpoint's manifest, or a checkpoint folder, which stands for its latest. */
export async function openRestorable(path: string): Promise<Restorable> {
  const full = resolvePath(path);
  const id = idOfManifest(basename(full));
  if (id !== undefined) return (await CheckpointStore.open(folderStorage(parentOf(full)), true)).load(id);

  const folder = basename(full) === MANIFEST ? parentOf(full) : full;
  const storage = folderStorage(folder);
  const manifest = await readDocument<Manifest>(storage, MANIFEST);
  if (manifest) {
    const isCommitted = !hasOutput(manifest) || (await storage.read(COMMITTED, 0)) !== undefined;
    return { manifest, storage, path: folder, isSavepoint: true, isCommitted };
  }
  const store = await CheckpointStore.open(storage);
  if (store.head.latest !== null) return store.load(store.head.latest);
  throw new UsageError(`There is no savepoint or checkpoint at ${folder}: ${joinPath(folder, MANIFEST)} is missing`);
}

/** Deletes a savepoint's own files, and then its folder if that leaves it empty. */
export async function disposeSavepoint(path: string): Promise<void> {
  const storage = folderStorage(path);
  const manifest = await readDocument<Manifest>(storage, MANIFEST).catch(() => undefined);
  if (!manifest)
    throw new UsageError(
      `Nothing was deleted: ${resolvePath(path)} has no readable ${MANIFEST}, so it is not a savepoint`,
    );
  const present = new Set(await storage.list());
  for (const { name } of filesOf(manifest.steps)) if (present.has(name)) await storage.delete(name);
  await storage.delete(MANIFEST);
  const [root, system] = [resolvePath(path), await fileSystemOf(resolvePath(path))];
  for (const folder of [joinPath(root, STATE_FOLDER), root]) await system.removeIfEmpty(folder);
}
