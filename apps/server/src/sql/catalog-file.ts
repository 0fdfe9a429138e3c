import { readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { StoredCatalog } from '@millrace/sql/host';
import { Refusal } from '../http/errors.ts';
import { syncFolder } from '../storage/job-record.ts';

/** The catalog that all sessions and scripts share. It is read when it is first needed. */
export class CatalogFile {
  readonly #path: string;
  #present: Promise<StoredCatalog | undefined> | undefined;

  constructor(path: string) {
    this.#path = path;
  }

  /** The same object until it changes. Undefined if it never has. */
  read(): Promise<StoredCatalog | undefined> {
    return (this.#present ??= readFile(this.#path, 'utf8')
      .then((text) => JSON.parse(text) as StoredCatalog)
      .catch((error: NodeJS.ErrnoException) => {
        if (error.code === 'ENOENT') return undefined;
        this.#present = undefined;
        throw new Refusal(503, `The catalog in ${this.#path} cannot be read, and is left as it is: ${error.message}`);
      }));
  }

  /** `next` counts only if `work` succeeds, and `work` begins only if the disk has room. Calls must not overlap. */
  async replace<T>(next: StoredCatalog, work: () => Promise<T>): Promise<T> {
    const draft = `${this.#path}.draft`;
    try {
      await writeFile(draft, JSON.stringify(next), { mode: 0o600, flush: true });
      const result = await work();
      await rename(draft, this.#path);
      this.#present = Promise.resolve(next);
      await syncFolder(dirname(this.#path));
      return result;
    } finally {
      await rm(draft, { force: true });
    }
  }
}
