import { fileSystemOf } from '@millrace/files';
import { LF } from '../../lines/line-ends.ts';
import { isGzip } from '../gunzip.ts';
import type { ListedFile } from '../list-files.ts';

/** How many times longer a file must be left alone if its copying may only have stalled. */
const PATIENCE = 10;

/** Tells when a file has arrived in full, as far as that can be told from outside. */
export class Arrivals {
  readonly #quietMs: number;
  readonly #isText: boolean;
  #earlier = new Map<string, { readonly state: string; readonly since: number }>();
  #now = new Map<string, { readonly state: string; readonly since: number }>();

  constructor(quietMs: number, isText: boolean) {
    this.#quietMs = quietMs;
    this.#isText = isText;
  }

  /** Forgets the files that were not asked about in the last look. */
  beginLook(): void {
    this.#earlier = this.#now;
    this.#now = new Map();
  }

  /** Never the first time that it is asked, so that a file server's clock cannot make a growing file look old. */
  async hasArrived({ file, status }: ListedFile): Promise<boolean> {
    if ((await fileSystemOf(file)).isObjectStore) return true;
    const state = `${status.size} ${status.changeTime}`;
    const earlier = this.#earlier.get(file);
    const isSame = earlier?.state === state;
    this.#now.set(file, isSame ? earlier : { state, since: performance.now() });
    if (!isSame) return false;
    const quietMs = Math.max(performance.now() - earlier.since, Date.now() - status.changeTime);
    if (quietMs < this.#quietMs) return false;
    // The last thing that happened to it was not a write: it was moved here, or given its times.
    const isPlaced = status.changeTime > status.writeTime;
    return quietMs >= PATIENCE * this.#quietMs || isPlaced || (this.#isText && (await endsWithLine(file, status.size)));
  }
}

async function endsWithLine(file: string, size: number): Promise<boolean> {
  const system = await fileSystemOf(file);
  if (size === 0 || (await system.readRange(file, size - 1, size))[0] !== LF) return false;
  return !isGzip(file, await system.readRange(file, 0, 3));
}
