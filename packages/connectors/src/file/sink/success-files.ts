// An empty file, usually _SUCCESS, tells other programs that a partition is complete.

import { END_OF_TIME, NO_WATERMARK, type Sink } from '@millrace/core';
import { type Entry, type FileSystem, fileSystemOf, joinPath, limiter, parentOf, resolvePath } from '@millrace/files';
import { listFiles, throwOutage } from '../list-files.ts';
import type { PreparedPart } from './publish.ts';

export interface Marking {
  /** The sink's. */
  readonly path: string;
  readonly name: string;
  /** `watermark` is the least of all subtasks' at the last checkpoint. At the end of input, every folder is due. */
  readonly isDue: (folder: string, watermark: number, madeAt: number) => boolean;
}

interface Prepared {
  readonly parts: PreparedPart[];
  readonly subtask: number;
  readonly parallelism: number;
  readonly watermark: number;
}

/** For a `fileSink` that writes a folder. A partition is marked once it is due and none of its files is still hidden. */
export function withSuccessFiles<T>(given: Sink<T>, { path, name, isDue }: Marking): Sink<T> {
  const files = given as Sink<T, PreparedPart[]>;
  const root = resolvePath(path);
  let unmarked: Set<string> | undefined;
  let watermarks: number[] = [];
  /** The files that stay open across checkpoints. */
  const open = new Set<string>();

  /** Where a folder has no time of its own, its oldest file's stands for that. */
  const madeAt = new Map<string, number>();

  async function mark(folders: Set<string>, watermark: number): Promise<void> {
    const system = await fileSystemOf(root);
    const unfinished = new Set(Array.from(open, parentOf));
    for (const folder of folders) {
      if (unfinished.has(folder)) continue;
      if (!madeAt.has(folder)) madeAt.set(folder, await birthOf(system, folder));
      if (watermark !== END_OF_TIME && !isDue(folder, watermark, madeAt.get(folder)!)) continue;
      if (await system.stat(folder)) await system.put(joinPath(folder, name), '');
      folders.delete(folder);
      madeAt.delete(folder);
    }
  }

  /** An earlier run may have left some. */
  async function findUnmarked(): Promise<Set<string>> {
    const system = await fileSystemOf(root);
    const listed = await listFiles(root, throwOutage);
    const folders = new Set(listed.map(({ file }) => parentOf(file)));
    const inTurn = limiter(system.concurrency);
    const dropIfMarked = async (folder: string): Promise<unknown> =>
      (await system.stat(joinPath(folder, name))) && folders.delete(folder);
    await Promise.all([...folders].map((folder) => inTurn(() => dropIfMarked(folder))));
    return folders;
  }

  const sink: Sink<T, Prepared> = {
    ...(files as Pick<Sink<T>, 'name' | 'identity' | 'borrowsRecords'>),
    async open(context) {
      const { subtask, parallelism } = context;
      const writer = await files.open(context);
      let watermark = NO_WATERMARK;
      return {
        ...writer,
        watermark: (time) => void (watermark = time),
        prepare: async (isLast) => ({ parts: (await writer.prepare!(isLast)) ?? [], subtask, parallelism, watermark }),
      };
    },
    async commit({ parts, subtask, parallelism, watermark }, context) {
      await files.commit!(parts, context);
      unmarked ??= await findUnmarked();
      for (const { target, ending } of parts) {
        if (ending) open.add(target);
        else open.delete(target);
        unmarked.add(parentOf(target));
      }
      if (watermarks.length !== parallelism) watermarks = new Array<number>(parallelism).fill(NO_WATERMARK);
      watermarks[subtask] = watermark;
      await mark(unmarked, Math.min(...watermarks));
    },
    leavesOpen: ({ parts }) => files.leavesOpen!(parts),
    recall: ({ parts }) => files.recall!(parts),
    discardUncommitted(context) {
      [unmarked, watermarks] = [undefined, []];
      open.clear();
      return files.discardUncommitted!(context);
    },
  };
  return sink;
}

async function birthOf(system: FileSystem, folder: string): Promise<number> {
  const earliest = (entries: readonly Entry[]): number =>
    entries.reduce((time, { status }) => Math.min(time, status?.writeTime || time), Date.now());
  return (await system.stat(folder))?.birthTime ?? earliest(await system.list(folder));
}
