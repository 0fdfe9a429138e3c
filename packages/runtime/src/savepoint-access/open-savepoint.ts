import { UsageError } from '@millrace/core';
import { verified } from '../restore/damage.ts';
import type { Restorable } from '../storage/checkpoint-store.ts';
import { openRestorable } from '../storage/savepoints.ts';
import { SavedStep } from './saved-step.ts';

export interface OpenSavepoint extends Restorable {
  /** Without sinks, whose only state is uncommitted output. */
  readonly steps: readonly SavedStep[];
}

/** `path` is anything that a job can be restored from. Every file of it is checked. */
export async function openSavepoint(path: string): Promise<OpenSavepoint> {
  const opened = await openRestorable(path);
  const { manifest, storage } = opened;
  if (manifest.result)
    throw new UsageError(`${opened.path} is the last checkpoint of a finished job, and holds no state`);
  await verified([opened]);
  const steps = manifest.steps.filter(({ role }) => role !== 'sink').map((step) => new SavedStep(step, storage));
  return { ...opened, steps };
}
