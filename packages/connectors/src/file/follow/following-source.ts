import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { inspect } from 'node:util';
import { UsageError, type Batch, type Position, type Source } from '@millrace/core';
import { MoreToCome, slice, toInput } from '../file-input.ts';
import { isGlob } from '../globs.ts';
import { offsetsOf, withPlaces } from '../read-split.ts';
import { toPolling, type FileSourceOptions, type SourceSettings } from '../source-options.ts';
import type { LogFile } from './log-file.ts';
import { Log } from './log.ts';
import type { Place } from './place.ts';
import type { Mark } from './sightings.ts';
import { Tail, type Tailing } from './tail.ts';

/** A record's offset is its offset in its file, plus this for each rotation before. */
const OFFSETS_PER_FILE = 2 ** 32;

interface FollowCursor {
  readonly rotations: number;
  readonly passed: readonly Mark[];
  /** The start of a line that the last rotation cut. */
  readonly carried: Uint8Array;
  /** Undefined between two files. */
  readonly place?: Place;
  /** The format's cursor, and how many of the file's records come before it. */
  readonly at?: unknown;
  readonly count: number;
}

type Batches<T> = AsyncGenerator<Batch<T, FollowCursor>, void>;

export function followingSource<T>(
  settings: SourceSettings<T>,
  options: Exclude<FileSourceOptions<T>['follow'], false | undefined>,
): Source<T, readonly Mark[], FollowCursor> {
  const { name, path, files, encoding } = settings;
  const polling = toPolling(options, 'follow', '250ms', 'rotated');
  const rotated = options === true ? undefined : options.rotated;
  if (rotated !== undefined && typeof rotated !== 'string') {
    throw new UsageError(`fileSource's follow.rotated must be a glob such as 'old/app-*.log', not ${inspect(rotated)}`);
  }
  const rotatedGlob = rotated && resolve(rotated);
  const joinsLines = files.isConcatenable === true && encoding === undefined;

  return {
    name,
    identity: path,
    bounded: false,
    parallel: false,
    replayable: true,
    startsAtPresent: true,
    // The one split is the old files that are not to be read.
    async splits(_, { warn }) {
      if (await isGlob(path))
        throw new UsageError(`fileSource follows one file, not ${path}. Follow each, and use union`);
      if (!existsSync(path)) warn(`${path} is not there yet. The job waits for it`);
      return [await new Log(path, rotatedGlob, [], warn).marksOfUnread()];
    },
    read(old, { cursor, signal, warn }) {
      const log = new Log(path, rotatedGlob, cursor?.passed ?? old, warn);
      const from = cursor ?? { rotations: 0, passed: old, carried: new Uint8Array(), count: 0 };
      return follow(settings, { ...polling, log, signal, joinsLines }, from, warn);
    },
    describe: () => path,
    locate(_, offset): Position {
      const rotations = Math.floor(offset / OFFSETS_PER_FILE);
      return { ...locateInFile(settings, offset % OFFSETS_PER_FILE), ...(rotations > 0 && { rotations }) };
    },
  };
}

async function* follow<T>(
  settings: SourceSettings<T>,
  tailing: Tailing,
  cursor: FollowCursor,
  warn: (message: string) => void,
): Batches<T> {
  const { log } = tailing;
  for (;;) {
    yield { records: [], offsets: [], next: cursor };
    const { file, place } = cursor.place
      ? { file: await log.reopen(cursor.place), place: cursor.place }
      : await waitForNext(tailing);
    const tail = new Tail(tailing, file, place, cursor.carried);
    try {
      yield* withPlaces(readTail(settings, log, tail, cursor), (offset) => locateInFile(settings, offset));
      if (tail.file) await log.pass(tail.file);
      else warn(describeGap(log.path, tail.place));
    } finally {
      tail.close();
    }
    cursor = { rotations: cursor.rotations + 1, passed: log.passed, carried: tail.cutLine, count: 0 };
  }
}

async function waitForNext({ log, everyMs, signal }: Tailing): Promise<{ file: LogFile; place: Place }> {
  for (;;) {
    const next = await log.openNext();
    if (next) return next;
    await sleep(everyMs, undefined, { signal });
  }
}

async function* readTail<T>(settings: SourceSettings<T>, log: Log, tail: Tail, from: FollowCursor): Batches<T> {
  const chunks = (start: number, end = Infinity): AsyncIterable<Buffer> => slice(tail.chunks(start), 0, end - start);
  const input = toInput({ name: log.path, isGzip: false, chunks }, settings);
  const cursor = (at: unknown, count: number): FollowCursor => ({
    ...from,
    passed: log.passed,
    place: tail.place,
    at,
    count,
  });
  let { count } = from;
  // A checkpoint inside the first batch must know which file that is from.
  yield { records: [], offsets: [], next: cursor(from.at, count) };
  try {
    for await (const batch of settings.files.read(input, undefined, from.at)) {
      const base = from.rotations * OFFSETS_PER_FILE;
      const offsets = offsetsOf(batch, count, base);
      if (offsets.at(-1)! - base >= OFFSETS_PER_FILE) {
        throw new UsageError(`${log.path} cannot be followed: only lines can, and up to ${OFFSETS_PER_FILE} in a file`);
      }
      yield { records: batch.records, offsets, next: cursor(batch.next, (count += offsets.length)) };
    }
  } catch (error) {
    if (!(error instanceof MoreToCome)) throw error;
  }
}

function locateInFile<T>({ path, files }: SourceSettings<T>, offset: number): Position {
  return { file: path, ...files.locate(undefined, offset, () => 0) };
}

function describeGap(path: string, { length }: Place): string {
  return (
    `${path} was truncated or replaced, and no rotated file holds what it had. The job had seen its first ${length} ` +
    'bytes: any lines after those are lost. It goes on with the next file. If old files are kept under unusual ' +
    'names, give them in follow.rotated'
  );
}
