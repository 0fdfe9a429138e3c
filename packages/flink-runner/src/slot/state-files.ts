// A slot's keyed state goes to Flink's checkpoint storage through its own TaskManager, never through the coordinator.

import { toFailure } from '@millrace/core';
import {
  type Call,
  checkedChunks,
  type CheckpointStorage,
  memoryStorage,
  StateFileWriter,
  type SubtaskSnapshot,
} from '@millrace/runtime/hosting';
import type { Connection } from '../wire/connection.ts';
import type { RestoredFiles, StoredPart } from '../wire/notes.ts';
import { type AskStorage, storageCalls } from '../wire/storage-calls.ts';

/** With no folder in it, since Flink removes only the files of a savepoint. */
function fileName(checkpointId: number, node: number, subtask: number): string {
  return `state-${checkpointId}-${node}-${subtask}`;
}

export class StateFiles {
  restored: RestoredFiles = [];
  private readonly ask: AskStorage;
  private readonly readers = new Map<string, AsyncGenerator<Uint8Array, void>>();
  private readonly writers = new Map<string, { readonly writer: StateFileWriter; location?: string }>();

  constructor(jvm: Connection) {
    this.ask = storageCalls(jvm);
  }

  /** A restore reads each file once, from start to end, and takes no record until its checksum has been seen to fit. */
  async read({ file: name }: Call & { type: 'read' }): Promise<Uint8Array> {
    if (!this.readers.has(name)) this.readers.set(name, this.chunksOf(name));
    return (await this.readers.get(name)!.next()).value ?? new Uint8Array();
  }

  /** Never rejects: a block that cannot be stored fails the checkpoint, not the subtask. */
  async write({ checkpointId, node, subtask, block }: Call & { type: 'store-block' }): Promise<undefined> {
    const name = fileName(checkpointId, node, subtask);
    if (!this.writers.has(name))
      this.writers.set(name, { writer: new StateFileWriter(this.storageFor(checkpointId), name, checkpointId) });
    await this.writers
      .get(name)!
      .writer.write(block)
      .catch(() => {});
  }

  /** Makes a snapshot's files durable, and gives it with them. */
  async finish(snapshot: SubtaskSnapshot): Promise<Omit<StoredPart, 'disorder'> & { snapshot: SubtaskSnapshot }> {
    const locations: Record<string, string> = {};
    const steps = [...snapshot.steps];
    let failure: string | undefined;
    for (const [place, step] of steps.entries()) {
      const name = fileName(snapshot.checkpointId, step.node, snapshot.subtask);
      const file = this.writers.get(name);
      if (!file) continue;
      try {
        steps[place] = { ...step, written: await file.writer.finish() };
        locations[name] = file.location!;
      } catch (error) {
        failure = toFailure(error).message;
        await file.writer.abandon();
      }
      this.writers.delete(name);
    }
    return { snapshot: { ...snapshot, steps }, locations, failure };
  }

  private chunksOf(name: string): AsyncGenerator<Uint8Array, void> {
    const file = this.restored.find((other) => other.name === name)!;
    const read = async (_: string, offset: number): Promise<Uint8Array> =>
      new Uint8Array(offset < file.bytes ? (await this.ask({ type: 'read', location: file.location, offset }))[1] : []);
    return checkedChunks({ ...memoryStorage(), read }, file);
  }

  private storageFor(checkpointId: number): CheckpointStorage {
    const create: CheckpointStorage['create'] = async (name) => {
      await this.ask({ type: 'create', name, checkpointId });
      return {
        write: async (bytes) => void (await this.ask({ type: 'write', name }, bytes)),
        finish: async () =>
          void (this.writers.get(name)!.location = (await this.ask({ type: 'finish', name }))[0].location),
        abandon: async () => void (await this.ask({ type: 'abandon', name })),
      };
    };
    return { ...memoryStorage(), create };
  }
}
