import { crc32 } from 'node:zlib';
import { UsageError } from '@millrace/core';
import { identityOf } from '@millrace/files';
import type { ListedFile } from '../list-files.ts';
import { LogFile } from './log-file.ts';
import { listRotated } from './rotated-names.ts';

export const HEAD_BYTES = 16 * 1024;
/** A younger file that cannot be read is probably still being compressed. */
const SETTLED_AFTER_MS = 60_000;

/** Stands for a file, in a cursor. */
export interface Mark {
  readonly id: string;
  readonly size: number;
  readonly headLength: number;
  readonly headChecksum: number;
}

/** A file as it was at one moment. */
export interface Sighting {
  readonly name: string;
  readonly head: Buffer;
  readonly writeTime: number;
  readonly mark: Mark;
}

export async function sight(file: LogFile): Promise<Sighting> {
  const [stats, head] = [file.stats(), await file.read(0, HEAD_BYTES)];
  const mark = { id: identityOf(stats), size: stats.size, headLength: head.length, headChecksum: crc32(head) };
  return { name: file.name, head, writeTime: stats.mtimeMs, mark };
}

export async function sightByName(name: string): Promise<Sighting | undefined> {
  const file = await LogFile.open(name);
  return file && sight(file).finally(() => file.close());
}

export class RotatedFiles {
  readonly #log: string;
  readonly #glob: string | undefined;
  readonly #warn: (message: string) => void;
  /** By name, size and time, so that a file is opened only when it has changed. */
  #sightings = new Map<string, Sighting | undefined>();

  constructor(log: string, glob: string | undefined, warn: (message: string) => void) {
    this.#log = log;
    this.#glob = glob;
    this.#warn = warn;
  }

  /** Oldest first. It lists until two lists agree, since a rotation under way would hide a file or show one twice. */
  async sight(): Promise<Sighting[]> {
    for (let earlier: string | undefined; ;) {
      const listing = await listRotated(this.#log, this.#glob);
      const names = listing.map(({ file, status }) => `${file} ${status.id}`).join();
      if (names === earlier) return [...this.#sightings.values()].filter((sighting) => sighting !== undefined);
      const known = this.#sightings;
      this.#sightings = new Map();
      for (const listed of listing) {
        const { id, size, changeTime } = listed.status;
        const key = `${listed.file} ${id} ${size} ${changeTime}`;
        this.#sightings.set(key, known.has(key) ? known.get(key) : await this.#sightIfReadable(listed));
      }
      earlier = names;
    }
  }

  async #sightIfReadable({ file, status }: ListedFile): Promise<Sighting | undefined> {
    try {
      return await sightByName(file);
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      const mayBeUnfinished = file.endsWith('.gz') && Date.now() - status.writeTime < SETTLED_AFTER_MS;
      if (!mayBeUnfinished) this.#warn(`${error.message}. If it has lines that the job has not had, they are missed`);
      return undefined;
    }
  }
}
