// Output that takes the place of what its folders hold. The old files are noted with the prepared ones, before any of
// those appears, and go only once all have. So a job that fails removes nothing, and a repeat removes the same files.

import { type Sink, UsageError } from '@millrace/core';
import { fileSystemOf, joinPath, limiter, parentOf, resolvePath } from '@millrace/files';
import { type Partition, toPartitioner } from './partitions.ts';
import type { PreparedPart } from './publish.ts';

export interface Replacing<T> {
  /** These two are the sink's. */
  readonly path: string;
  readonly partitionBy: readonly Partition<T>[];
  /** A record of the folder that is emptied even if nothing is written to it. */
  readonly sample: T | undefined;
  /** Of a file that marks each folder once it holds only the new files. */
  readonly successName: string | undefined;
}

interface Prepared {
  readonly parts: PreparedPart[];
  readonly folders: readonly { readonly folder: string; readonly old: readonly string[] }[];
}

/** For a `fileSink` that writes a folder in batch mode, where all commits come after all preparing. */
export function replacingFiles<T>(given: Sink<T>, { path, partitionBy, sample, successName }: Replacing<T>): Sink<T> {
  const files = given as Sink<T, PreparedPart[]>;
  const { name, identity, borrowsRecords } = files;
  const partitionOf = toPartitioner(partitionBy);
  const always = sample === undefined ? [] : [joinPath(resolvePath(path), partitionOf?.(sample, NaN) ?? '')];
  const replaced = new Map<string, readonly string[]>();

  const sink: Sink<T, Prepared> = {
    ...{ name, identity, borrowsRecords },
    discardUncommitted: (context) => files.discardUncommitted!(context),
    async open(context) {
      const writer = await files.open(context);
      return {
        ...writer,
        async prepare(isLast) {
          const parts = (await writer.prepare!(isLast)) ?? [];
          const folders = [];
          for (const folder of new Set([...always, ...parts.map(({ target }) => parentOf(target))]))
            folders.push({ folder, old: await partsIn(folder) });
          return { parts, folders };
        },
      };
    },
    async commit({ parts, folders }, context) {
      const system = await fileSystemOf(path);
      for (const { folder, old } of folders) {
        if (successName) await system.remove(joinPath(folder, successName));
        replaced.set(folder, old);
      }
      await files.commit!(parts, context);
    },
    async finish() {
      const system = await fileSystemOf(path);
      const inTurn = limiter(system.concurrency);
      for (const [folder, old] of replaced) {
        await Promise.all(old.map((part) => inTurn(() => system.remove(joinPath(folder, part)))));
        if (!(await system.stat(folder))) continue;
        await system.syncFolder?.(folder);
        if (successName) await system.put(joinPath(folder, successName), '');
      }
    },
  };
  return sink;
}

/** Anything else that a reader would see may be the sign of a wrong path, and can neither go nor stay. */
async function partsIn(folder: string): Promise<string[]> {
  const system = await fileSystemOf(folder);
  const visible = (await system.list(folder)).filter(({ name }) => !/^[._]/.test(name));
  for (const { name, status } of visible) {
    const file = joinPath(folder, name);
    if (!name.startsWith('part-') || (status ?? (await system.stat(file)))?.kind === 'folder')
      throw new UsageError(
        `Nothing was overwritten: only files named part-… are, and ${file} is not one. Move it away, or write elsewhere`,
      );
  }
  return visible.map(({ name }) => name);
}
