import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';

const scratchName = /^scratch-[0-9a-f]{12}$/;

/**
 * The folders for the disk backend's files, a new one for each process, so that a relaunch waits for no deletion.
 * They lie in the checkpoint folder if there is one, where the next run finds those of a launcher that was killed.
 */
export class Scratch {
  readonly #parent: string;
  #current: string | undefined;
  #removals: Promise<unknown> = Promise.resolve();
  #isSwept = false;

  constructor(parent: string) {
    this.#parent = parent;
  }

  /** Removes the last folder, and names the next. The process makes it if it needs it. */
  next(): string {
    void this.release();
    const id = Math.random().toString(16).slice(2, 14).padEnd(12, '0');
    return (this.#current = join(this.#parent, `scratch-${id}`));
  }

  /** Call it only while the job holds the checkpoint folder's lock: then no other run uses what is there. */
  sweep(): void {
    if (this.#isSwept) return;
    this.#isSwept = true;
    this.#remove(async () => {
      const folders = (await readdir(this.#parent)).filter((name) => scratchName.test(name));
      return folders.map((name) => join(this.#parent, name)).filter((folder) => folder !== this.#current);
    });
  }

  /** Resolves when all are gone. */
  async release(): Promise<void> {
    const folder = this.#current;
    if (folder) this.#remove(() => [folder]);
    await this.#removals;
  }

  /** What cannot be removed now is no reason to fail the job. */
  #remove(list: () => string[] | Promise<string[]>): void {
    this.#removals = this.#removals
      .then(list)
      .then((folders) => Promise.all(folders.map((folder) => rm(folder, { recursive: true, force: true }))))
      .catch(() => {});
  }
}
