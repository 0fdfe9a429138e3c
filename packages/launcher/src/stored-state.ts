// These load on first use, so that the start of a job does not wait for the storage code.

import type * as Storage from '@millrace/runtime/savepoints';

const load = (): Promise<typeof Storage> => import('@millrace/runtime/savepoints');

export const disposeSavepoint: typeof Storage.disposeSavepoint = async (path) => (await load()).disposeSavepoint(path);

export const holdFolder: typeof Storage.holdFolder = async (folder) => (await load()).holdFolder(folder);

export const lockFolder: typeof Storage.lockFolder = async (folder) => (await load()).lockFolder(folder);

export const latestCheckpointId: typeof Storage.latestCheckpointId = async (folder) =>
  (await load()).latestCheckpointId(folder);
