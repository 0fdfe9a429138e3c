import { hashKey, keyGroupOf, type StateEntry, subtaskOfKeyGroup } from '@millrace/core';
import { BlockReader, BlockWriter } from '@millrace/state';
import { encode, type Encoded } from '../encoded.ts';
import { StateFileWriter } from '../storage/checked-files.ts';
import type { StoredFile, StoredStep } from '../storage/manifest.ts';
import type { CheckpointStorage } from '../storage/storage.ts';
import type { SavedStep } from './saved-step.ts';

export interface StepChange {
  /** What these entries held is left out. Null removes the entry itself. */
  readonly replaced: Readonly<Record<string, StateEntry | null>>;
  /** For entries that do not go by key. */
  readonly items: () => AsyncIterable<{ entry: string; item: unknown }>;
  /** Applied in order, also to entries that are not replaced. An undefined value removes its key. */
  readonly rows: () => AsyncIterable<{ entry: string; key: unknown; pane: number; value: unknown }>;
}

/** Writes a step with `change` made, in one file for each of the subtasks that it had. */
export async function rewriteStep(
  step: SavedStep,
  change: StepChange,
  target: CheckpointStorage,
  fileName: (subtask: number) => string,
): Promise<StoredStep> {
  const { stored } = step;
  const entries = Object.entries({ ...stored.entries, ...change.replaced }).flatMap(([name, entry]) =>
    entry ? [[name, { scope: entry.scope, kind: entry.kind, version: entry.version }] as const] : [],
  );
  const added = new Map<string, Encoded[]>(Object.keys(change.replaced).map((name) => [name, []]));
  for await (const { entry, item } of change.items()) added.get(entry)!.push(encode(item, entry));
  const files = await writeFiles(step, change, (subtask) => new StateFileWriter(target, fileName(subtask), 0));

  const subtasks = stored.subtasks.map((subtask, index, { length }) => {
    const items = entries.flatMap(([name, { scope }]) => {
      if (scope === 'table' || scope === 'panes') return [];
      const all = added.get(name);
      const isOwn = (_: Encoded, at: number): boolean =>
        scope === 'broadcast' || Math.floor((at * length) / all!.length) === index;
      return [[name, all?.filter(isOwn) ?? subtask.items[name] ?? []] as const];
    });
    return { ...subtask, files: [files[index]], items: Object.fromEntries(items) };
  });
  return { ...stored, entries: Object.fromEntries(entries), subtasks };
}

async function writeFiles(
  step: SavedStep,
  { replaced, rows }: StepChange,
  create: (subtask: number) => StateFileWriter,
): Promise<StoredFile[]> {
  const { subtasks } = step.stored;
  const { total } = subtasks[0].keyGroups;
  const outputs = subtasks.map((_, subtask) => ({ file: create(subtask), tables: new Map<string, BlockWriter>() }));
  try {
    for (const [index, subtask] of subtasks.entries()) {
      for await (const block of step.blocks(subtask)) {
        if (!Object.hasOwn(replaced, tableOf(block))) await outputs[index].file.write(block);
      }
    }
    for await (const { entry, key, pane, value } of rows()) {
      const { file, tables } = outputs[subtaskOfKeyGroup(keyGroupOf(hashKey(key), total), total, subtasks.length)];
      let blocks = tables.get(entry);
      if (!blocks) tables.set(entry, (blocks = new BlockWriter()));
      if (value === undefined) blocks.remove(key, pane);
      else blocks.put(key, pane, value);
      if (blocks.hasFullBlock) await file.write(blocks.takeBlock(entry)!);
    }
    const files: StoredFile[] = [];
    for (const { file, tables } of outputs) {
      for (const [entry, blocks] of tables) for (let block; (block = blocks.takeBlock(entry));) await file.write(block);
      files.push(await file.finish());
    }
    return files;
  } finally {
    for (const { file } of outputs) await file.abandon();
  }
}

function tableOf(block: Uint8Array): string {
  let name = '';
  new BlockReader().read(block, (table) => void (name = table));
  return name;
}
