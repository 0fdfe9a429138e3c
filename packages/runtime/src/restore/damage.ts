import { UsageError } from '@millrace/core';
import { checkedChunks, DamagedFileError } from '../storage/checked-files.ts';
import { CheckpointStore, manifestName, type Restorable } from '../storage/checkpoint-store.ts';
import { filesOf } from '../storage/manifest.ts';
import type { CheckpointStorage } from '../storage/storage.ts';

/** Reads every file of these, and throws a `DamagedFileError` for the first that is not what was written. */
export async function verified(from: readonly Restorable[]): Promise<readonly Restorable[]> {
  for (const { manifest, storage } of from) {
    for (const file of filesOf(manifest.steps)) for await (const chunk of checkedChunks(storage, file)) void chunk;
  }
  return from;
}

export async function isDamaged(store: CheckpointStore, id: number): Promise<boolean> {
  try {
    await verified([await store.load(id)]);
    return false;
  } catch (error) {
    if (error instanceof DamagedFileError) return true;
    throw error;
  }
}

/** Adds to the news of a damaged file how to go back. Only the user can decide that, since output may then repeat. */
export async function withWayBack(error: unknown, storage: CheckpointStorage): Promise<unknown> {
  if (!(error instanceof DamagedFileError)) return error;
  const store = await CheckpointStore.open(storage, true);
  for (const id of store.head.completed.toReversed()) {
    if (await isDamaged(store, id)) continue;
    return new UsageError(
      `${error.message}. To go back to an earlier checkpoint, and accept that output since then may repeat, ` +
        `name it: --from-savepoint ${storage.pathOf(manifestName(id))}`,
    );
  }
  return error;
}
