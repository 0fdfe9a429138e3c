// Names and inodes say little about a log's files, since rotation renames, copies and compresses them. So the files
// that a job has passed are known by how their text starts, and every other old file is still to be read.

import { statSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { UsageError } from '@millrace/core';
import { identityOf } from '@millrace/files';
import { LogFile } from './log-file.ts';
import { firstPlace, holds, isEarlierCopy, type Place } from './place.ts';
import { HEAD_BYTES, RotatedFiles, sight, sightByName, type Mark, type Sighting } from './sightings.ts';

/** A file may be out of sight for a while, as when it is compressed by way of a temporary name. */
const MARKS_WITHOUT_FILES = 4;
/** Files that share a shorter start may do so by chance. */
const TELLING_BYTES = 1024;

/** A log's files: the live one, and those that rotation has made of it. */
export class Log {
  readonly path: string;
  passed: readonly Mark[];
  readonly #rotated: RotatedFiles;
  readonly #warn: (message: string) => void;

  constructor(path: string, rotated: string | undefined, passed: readonly Mark[], warn: (message: string) => void) {
    this.path = path;
    this.passed = passed;
    this.#rotated = new RotatedFiles(path, rotated, warn);
    this.#warn = warn;
  }

  async marksOfUnread(): Promise<Mark[]> {
    return (await this.#unread()).map(({ mark }) => mark);
  }

  /** Also passes the backups that were made of it while it was written. */
  async pass(file: LogFile): Promise<void> {
    const own = await sight(file);
    const backups = (await this.#unread()).filter(
      ({ head, writeTime }) => writeTime < own.writeTime && head.length >= TELLING_BYTES && startsWith(own.head, head),
    );
    this.passed = [...this.passed, ...backups.map(({ mark }) => mark), own.mark];
  }

  /** The identity and the inode of the file that has the log's name now. */
  live(): { id: string; ino: number } | undefined {
    const stats = statSync(this.path, { throwIfNoEntry: false });
    if (stats?.isFile() === false) throw new UsageError(`fileSource follows one file, and ${this.path} is not a file`);
    return stats && { id: identityOf(stats), ino: stats.ino };
  }

  /** Whether a later file has text, so that the writer has moved on from this one. */
  async hasFileAfter(file: LogFile): Promise<boolean> {
    const { ino } = file.stats();
    const others = (await this.#unread()).filter(({ mark }) => !mark.id.startsWith(`${ino} `));
    const { head } = await sight(file);
    return others.some((other) => !other.head.equals(head)) || (await sightByName(this.path)) !== undefined;
  }

  /** The oldest that has text and has not been passed. */
  async openNext(): Promise<{ file: LogFile; place: Place } | undefined> {
    const live = this.live() && (await sightByName(this.path));
    const unread = await this.#unread();
    const liveNow = this.live() && (await sightByName(this.path));
    // It was rotated meanwhile, so the list may be from before that or after.
    if (liveNow ? !live || !startsWith(liveNow.head, live.head) : live) return undefined;
    // One that starts as the live file does is a copy, made in order to truncate that.
    const next = unread.find(({ head }) => !live || !startsWith(live.head, head)) ?? live;
    const file = next && (await LogFile.open(next.name));
    if (file?.isGzip && file.name === this.path) {
      file.close();
      throw new UsageError(`${this.path} is compressed, so it cannot be followed. Read it without follow`);
    }
    if (file && startsWith(await file.read(0, HEAD_BYTES), next.head))
      return { file, place: firstPlace(file, next.head) };
    return void file?.close();
  }

  /** The file that has this place now; or else a copy that ends before it. */
  async reopen(place: Place): Promise<LogFile | undefined> {
    // A rotation may move the file while it is looked for.
    for (let earlier: string | undefined; ;) {
      const unread = await this.#unread();
      const state = unread.map(({ name, mark }) => `${name} ${mark.id}`).join();
      if (state === earlier) return undefined;
      const names = unread.map(({ name }) => name);
      const withLive = this.live()?.id === place.id ? [this.path, ...names] : [...names, this.path];
      const file = (await openFirst(withLive, holds, place)) ?? (await openFirst(names, isEarlierCopy, place));
      if (file) return file;
      earlier = state;
    }
  }

  /** The rotated files that have not been passed, oldest first. Each mark stands for one file, should two be alike. */
  async #unread(): Promise<Sighting[]> {
    const marks = [...this.passed];
    const passed: Mark[] = [];
    const unread: Sighting[] = [];
    for (const sighting of await this.#rotated.sight()) {
      const index = marks.findIndex((mark) => standsFor(mark, sighting));
      const mark = index < 0 ? undefined : marks.splice(index, 1)[0];
      if (mark) passed.push(sighting.mark);
      else unread.push(sighting);
      if (mark?.id === sighting.mark.id && mark.size < sighting.mark.size) {
        this.#warn(
          `${sighting.name} grew after the job had moved on, and those lines are not read. See follow.quietFor`,
        );
      }
    }
    this.passed = [...marks.slice(-MARKS_WITHOUT_FILES), ...passed];
    return unread;
  }
}

async function openFirst(names: readonly string[], fits: typeof holds, place: Place): Promise<LogFile | undefined> {
  for (const name of names) {
    const file = await LogFile.open(name);
    if (file && (await fits(file, place))) return file;
    file?.close();
  }
  return undefined;
}

function standsFor({ id, headLength, headChecksum }: Mark, { head, mark }: Sighting): boolean {
  if (headLength === head.length) return headChecksum === mark.headChecksum;
  return id === mark.id && headChecksum === crc32(head.subarray(0, headLength));
}

function startsWith(bytes: Buffer, start: Buffer): boolean {
  return bytes.subarray(0, start.length).equals(start);
}
