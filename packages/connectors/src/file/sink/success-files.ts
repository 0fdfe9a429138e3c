// An empty file, usually _SUCCESS, tells other programs that a partition is complete.

import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { END_OF_TIME, NO_WATERMARK, type Sink } from '@millrace/core';
import { listFiles } from '../list-files.ts';
import type { PreparedPart } from './publish.ts';

export interface Marking {
  /** The sink's. */
  readonly path: string;
  readonly name: string;
  /** `watermark` is the least of all subtasks' at the last checkpoint. At the end of input, every folder is due. */
  readonly isDue: (folder: string, watermark: number) => boolean;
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
  let unmarked: Set<string> | undefined;
  let watermarks: number[] = [];

  function mark(folders: Set<string>, watermark: number): void {
    for (const folder of folders) {
      if (existsSync(folder)) {
        if (watermark !== END_OF_TIME && !isDue(folder, watermark)) continue;
        if (readdirSync(folder).some((file) => file.endsWith('.uncommitted'))) continue;
        writeFileSync(join(folder, name), '');
      }
      folders.delete(folder);
    }
  }

  /** An earlier run may have left some. */
  async function findUnmarked(): Promise<Set<string>> {
    const folders = new Set((await listFiles(resolve(path), () => {})).map(({ file }) => dirname(file)));
    return new Set([...folders].filter((folder) => !existsSync(join(folder, name))));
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
      for (const { target } of parts) unmarked.add(dirname(target));
      if (watermarks.length !== parallelism) watermarks = new Array<number>(parallelism).fill(NO_WATERMARK);
      watermarks[subtask] = watermark;
      mark(unmarked, Math.min(...watermarks));
    },
    leavesOpen: ({ parts }) => files.leavesOpen!(parts),
    recall: ({ parts }) => files.recall!(parts),
    discardUncommitted(context) {
      [unmarked, watermarks] = [undefined, []];
      return files.discardUncommitted!(context);
    },
  };
  return sink;
}
