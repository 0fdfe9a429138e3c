import { UsageError } from '@millrace/core';
import { joinPath } from '@millrace/files';
import { ANY_KIND } from '../restore/restore-plan.ts';
import { stateFileName } from '../storage/checkpoint-store.ts';
import { folderStorage } from '../storage/folder-storage.ts';
import type { Manifest, StoredStep } from '../storage/manifest.ts';
import { newSavepointFolder, removeFolder, type StepToSave, writeSavepoint } from '../storage/savepoints.ts';
import type { OpenSavepoint } from './open-savepoint.ts';
import { rewriteStep, type StepChange } from './rewrite-step.ts';
import { findStep, requireStep, SavedStep, type StepReference } from './saved-step.ts';

export interface Composition {
  readonly from: readonly OpenSavepoint[];
  readonly keyGroups: number;
  readonly drop: readonly StepReference[];
  /** By uid or name. Each is given the step that it changes, which is empty if `from` has no such step. */
  readonly changes: ReadonlyMap<string, (step: SavedStep) => StepChange>;
}

/** Gives the new savepoint's folder. If it fails, there is none. */
export async function composeSavepoint(directory: string, composition: Composition): Promise<string> {
  const { from, keyGroups, drop, changes } = composition;
  for (const origin of from) requireUsable(origin, keyGroups);
  const all = from.flatMap(({ steps }) => steps);
  const dropped = drop.map((reference) => requireStep(all, reference));
  const steps = all.filter((step) => !dropped.includes(step));
  requireDistinctUids(steps);

  const folder = await newSavepointFolder(directory);
  const draftFolder = joinPath(folder, 'draft');
  const draft = folderStorage(draftFolder);
  try {
    const changed = new Map<SavedStep, StepChange>();
    for (const [reference, changeOf] of changes) {
      const step = findStep(steps, reference) ?? new SavedStep(emptyStep(reference, keyGroups), draft);
      if (step.stored.role === 'source') throw new UsageError(`${step.label} is a source, which has only positions`);
      if (changed.has(step)) throw new UsageError(`The step ${step.label} is given twice, by its uid and by its name`);
      changed.set(step, changeOf(step));
    }
    const toSave: StepToSave[] = [];
    for (const step of new Set([...steps, ...changed.keys()])) {
      const change = changed.get(step);
      const fileName = (subtask: number): string => stateFileName(0, toSave.length, subtask);
      if (change) toSave.push({ step: await rewriteStep(step, change, draft, fileName), storage: draft });
      else toSave.push({ step: step.stored, storage: step.storage });
    }
    await writeSavepoint(folder, manifestOf(from, keyGroups), toSave);
    await removeFolder(draftFolder);
    return folder;
  } catch (error) {
    await removeFolder(folder).catch(() => {});
    throw error;
  }
}

function requireUsable({ manifest, path, isCommitted }: OpenSavepoint, keyGroups: number): void {
  if (manifest.keyGroups !== keyGroups) {
    throw new UsageError(`${path} has ${manifest.keyGroups} key groups, which cannot be changed to ${keyGroups}`);
  }
  if (!isCommitted) {
    throw new UsageError(
      `${path} has output that may not be committed, and that a savepoint would lose. Resume its job and take a savepoint`,
    );
  }
}

function requireDistinctUids(steps: readonly SavedStep[]): void {
  const uids = steps.flatMap(({ stored }) => stored.uid ?? []);
  const repeated = uids.find((uid, at) => uids.indexOf(uid) !== at);
  if (repeated === undefined) return;
  throw new UsageError(`Two of the savepoints have state for the uid "${repeated}". Drop one of those steps`);
}

function emptyStep(uid: string, total: number): StoredStep {
  return {
    ...{ role: 'operator', kind: ANY_KIND, name: uid, uid, target: null, code: '', place: '', path: '' },
    entries: {},
    subtasks: [{ keyGroups: { first: 0, end: total, total }, files: [], items: {}, splits: [] }],
    owner: null,
    prepared: [],
  };
}

function manifestOf(from: readonly OpenSavepoint[], keyGroups: number): Omit<Manifest, 'steps'> {
  const first = from.at(0)?.manifest;
  return {
    id: first?.id ?? 0,
    time: Date.now(),
    keyGroups,
    execution: first?.execution ?? 0,
    isDrained: from.some(({ manifest }) => manifest.isDrained),
    // Steps without a uid may be told apart only by their order in that job.
    job: from.length === 1 ? first!.job : { name: first?.job.name ?? '', code: '', launch: '' },
    stopsAt: null,
    result: null,
    accumulators: Object.fromEntries(from.flatMap(({ manifest }) => Object.entries(manifest.accumulators))),
    drops: null,
    journal: first?.journal ?? null,
  };
}
