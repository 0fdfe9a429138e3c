import { sep } from 'node:path';
import type { Position, Source } from '@millrace/core';
import { fileSystemOf, hasCode, isRemote } from '@millrace/files';
import { fixedPart, isGlob } from '../globs.ts';
import { listFiles, statReadable } from '../list-files.ts';
import { withPlaces } from '../read-split.ts';
import { toPolling, type PollingOptions, type SourceSettings } from '../source-options.ts';
import { Arrivals } from './arrivals.ts';
import { findNew, type WatchedSplit, type WatchMemo } from './find-new.ts';
import { readWatched, type WatchCursor } from './read-watched.ts';

/** What browsers, SFTP clients, Hadoop and others call a file until they have written it. */
const TEMPORARY = /\.(tmp|part|partial|filepart|crdownload|inprogress|_COPYING_)$/i;
/** Looking at a large folder takes no more than this part of the coordinator's time. */
const MOST_BUSY = 0.1;

export function watchingSource<T>(
  settings: SourceSettings<T>,
  options: true | PollingOptions,
): Source<T, WatchedSplit, WatchCursor, WatchMemo> {
  const { name, path, files } = settings;
  const { everyMs, quietMs } = toPolling(options, 'watch', '1s');
  const arrivals = new Arrivals(quietMs, files.isText);
  const locate = ({ file }: WatchedSplit, at: number): Position => ({ file, ...files.locate(undefined, at, () => 0) });
  let unlisted = new Set<string>();

  return {
    name: `${name}s`,
    identity: path,
    bounded: false,
    replayable: true,
    async discover({ memo: earlier, unfinished, warn }) {
      const started = performance.now();
      const system = await fileSystemOf(path);
      const folder = await fixedPart(path);
      // An object store has no empty folders, so one that is missing is only empty.
      const isMissing = !system.isObjectStore && !(await system.stat(folder).catch(() => undefined));
      if (!earlier && system.isObjectStore) await system.stat(folder);
      else if (!earlier && !(await isGlob(path))) await statReadable(path);
      const memo = earlier ?? (new Map() as WatchMemo);
      const told = unlisted;
      unlisted = new Set();
      const listing = await listFiles(isMissing ? folder : path, (fault, place) => {
        if (!isMissing && hasCode(fault, 'ENOENT')) return;
        unlisted.add(place);
        if (!told.has(place)) warn(`${fault.message}. The job goes on, and tries again`);
      });
      const againIn = Math.max(everyMs, (performance.now() - started) / MOST_BUSY);
      const arrived = listing.filter(({ file }) => !TEMPORARY.test(file));
      const found = await findNew(arrived, { memo, unfinished, arrivals, warn, concurrency: system.concurrency });
      // What could not be listed may come back, and must not be read again then.
      for (const place of unlisted) {
        const slash = isRemote(place) ? '/' : sep;
        for (const [file, taken] of memo) if ((file + slash).startsWith(place + slash)) found.memo.set(file, taken);
      }
      return { ...found, againIn };
    },
    read: (split, context) => withPlaces(readWatched(settings, split, context), (offset) => locate(split, offset)),
    isReadInTurn: () => true,
    describe: ({ file }) => file,
    locate,
  };
}
