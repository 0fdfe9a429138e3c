// Subtasks write pieces into a hidden folder beside the file, as they would write any files. When the job has finished,
// the pieces are joined into a draft, which is noted in a hidden file and published. Then the folder goes, and last the
// note: so what is there tells a repeat how far the last try came.

import { basename } from 'node:path';
import { OutageError, UsageError, type Sink } from '@millrace/core';
import { type FileSystem, fileSystemOf, joinPath, lost, parentOf, type Sealed } from '@millrace/files';
import { Disk, OutputFile } from './output-file.ts';
import { openPartWriter } from './part-writer.ts';
import { removeUncommitted, reveal, type PreparedPart } from './publish.ts';
import type { SinkSettings } from './sink-options.ts';
import { readSpool, SPOOL_EXTENSION, spooled } from './spool.ts';

const HELD_BYTES = 2 ** 20;
/** Keeps the folder of a job that has a checkpoint but no output yet. */
const CHECKPOINTED = 'checkpointed';
/** Makes the folder where that takes a file. */
const BEGUN = 'begun';

interface Pieces {
  readonly owner: string;
  readonly parts: readonly PreparedPart[];
}

export function oneFileSink<T>(name: string, settings: SinkSettings<T>): Sink<T, Pieces> {
  const { path } = settings;
  const hidden = (owner: string, kind: 'pieces' | 'joined'): string =>
    joinPath(parentOf(path), `.${basename(path).slice(0, 50)}.${owner}.${kind}`);

  async function isJoined(system: FileSystem, owner: string): Promise<boolean> {
    if (await system.stat(hidden(owner, 'joined'))) return true;
    if (await system.stat(hidden(owner, 'pieces'))) return false;
    if (await system.stat(path)) return true;
    throw lost(`${hidden(owner, 'pieces')} was removed`);
  }

  return {
    name,
    identity: path,
    borrowsRecords: true,
    async open(context) {
      const { owner, isRestored } = context;
      const folder = hidden(owner, 'pieces');
      const system = await fileSystemOf(path);
      if (await isThere(system, path))
        throw new UsageError(`${path} exists, and fileSink never overwrites. Remove it, or name another`);
      if (isRestored && !(await system.stat(joinPath(folder, CHECKPOINTED)))) {
        throw new UsageError(
          `${path} would lack what came before the restore: it is not in ${folder}. ` +
            'A job that writes one file can resume from its own checkpoints only. Run it from the beginning',
        );
      }
      const writing = settings.files.isConcatenable ? settings : spooled(settings);
      const writer = await openPartWriter({ ...settings, ...writing, path: folder }, context);
      if (system.isObjectStore) await system.put(joinPath(folder, BEGUN), '');
      return { ...writer, prepare: async (isLast) => ({ owner, parts: (await writer.prepare(isLast)) ?? [] }) };
    },
    async commit({ owner, parts }) {
      const system = await fileSystemOf(path);
      if (await isJoined(system, owner)) return;
      await system.put(joinPath(hidden(owner, 'pieces'), CHECKPOINTED), '');
      for (const part of parts) await reveal(part);
    },
    async finish({ owner }) {
      const system = await fileSystemOf(path);
      const [folder, note] = [hidden(owner, 'pieces'), hidden(owner, 'joined')];
      if (!(await isJoined(system, owner)))
        await system.put(note, JSON.stringify(await joinPieces(system, folder, settings)));
      const noted = await system.stat(note);
      if (!noted) return;
      const joined = JSON.parse((await system.readRange(note, 0, noted.size)).toString()) as Sealed;
      await reveal({ ...joined, isContested: true });
      await system.removeAll(folder);
      await system.remove(note);
      await system.syncFolder?.(parentOf(path));
    },
    async discardUncommitted({ owner }) {
      const system = await fileSystemOf(path);
      const folder = hidden(owner, 'pieces');
      await removeUncommitted(folder, owner);
      if (system.isObjectStore) await system.remove(joinPath(folder, BEGUN));
      // It stays if a checkpoint has put anything in it.
      await system.removeIfEmpty(folder).catch(() => {});
    },
  };
}

/** Also a link that leads nowhere. Opening a writer says what else is wrong with a path. */
async function isThere(system: FileSystem, path: string): Promise<boolean> {
  try {
    if (await system.stat(path)) return true;
    return (await system.list(parentOf(path), { prefix: basename(path) })).some(({ name }) => name === basename(path));
  } catch (error) {
    if (error instanceof OutageError) throw error;
    return false;
  }
}

/** Gives a draft that holds them all, in the order in which they were begun. */
async function joinPieces<T>(system: FileSystem, folder: string, settings: SinkSettings<T>): Promise<Sealed> {
  const { path: target, files, isGzip } = settings;
  const pieces = (await system.list(folder, { prefix: 'part-' })).map(({ name }) => joinPath(folder, name)).sort();
  const areRecords = pieces.every((piece) => piece.endsWith(SPOOL_EXTENSION));
  if (pieces.length === 1 && !areRecords && !system.isObjectStore)
    return { hidden: pieces[0], target, bytes: (await system.stat(pieces[0]))!.size };

  const hidden = joinPath(folder, 'whole');
  await system.removeAll(hidden);
  await system.abortUploads?.(target, (file) => file === target);
  const file = new OutputFile({ hidden, target }, areRecords && isGzip, new Disk(system, target));
  const encoder = areRecords ? await files.encoder(file.output) : undefined;
  for (const piece of pieces) {
    const chunks = system.read(piece, 0, Infinity);
    for await (const item of encoder ? readSpool<T>(chunks) : chunks) {
      if (!encoder) file.output(Buffer.from(item as Buffer));
      for (const record of encoder ? (item as T[]) : []) {
        const writing = encoder!.write(record);
        if (writing) await writing;
      }
      if (file.heldBytes >= HELD_BYTES) await file.drain();
    }
  }
  await encoder?.end();
  const joined = await file.end();
  await system.syncFolder?.(folder);
  return joined;
}
