// For programs that manage stored state and run no job.

import { CheckpointStore } from './storage/checkpoint-store.ts';
import { folderStorage } from './storage/folder-storage.ts';

export { holdFolder } from './storage/hold.ts';
export { lockFolder } from './storage/lock.ts';
export { disposeSavepoint } from './storage/savepoints.ts';

export async function latestCheckpointId(folder: string): Promise<number | null> {
  return (await CheckpointStore.open(folderStorage(folder))).head.latest;
}
