import { OutageError, toFailure, UsageError } from '@millrace/core';
import { fileSystemOf, isRemote, joinPath } from '@millrace/files';
import { STATE_FOLDER } from './folder-storage.ts';
import { Lease } from './lease.ts';
import { lockFolder } from './lock.ts';

/** One run's sole use of a checkpoint folder. */
export interface Hold {
  /** Fails if another run has taken the folder. The signal is aborted when that can no longer be ruled out. */
  confirm(): Promise<AbortSignal | undefined>;
  release(): void | Promise<void>;
}

export async function holdFolder(folder: string): Promise<Hold> {
  const hold = await (isRemote(folder) ? byLease(folder) : byLock(folder)).catch((error: unknown) => {
    const message = `Cannot use ${folder} for checkpoints: ${toFailure(error).message}`;
    throw error instanceof OutageError ? new OutageError(message) : new UsageError(message);
  });
  if (hold) return hold;
  throw new UsageError(`Another run is using the checkpoint folder ${folder}. Stop it, or use another folder`);
}

async function byLock(folder: string): Promise<Hold | undefined> {
  const release = await lockFolder(folder);
  return release && { release, confirm: () => Promise.resolve(undefined) };
}

async function byLease(folder: string): Promise<Hold | undefined> {
  const system = await fileSystemOf(folder);
  await system.makeFolder(folder, { isPrivate: true });
  const lease = await Lease.take(system, folder);
  try {
    if (lease) await system.abortUploads?.(`${joinPath(folder, STATE_FOLDER)}/`, () => true);
  } catch (error) {
    await lease!.release();
    throw error;
  }
  return lease;
}
