import { join, resolve } from 'node:path';
import type { Answer, Request, StoredCatalog, Task } from '@millrace/sql/host';
import { CodeRefusal } from '../http/code-refusal.ts';
import { Refusal } from '../http/errors.ts';
import { CatalogFile } from './catalog-file.ts';
import { Compilers } from './compilers.ts';
import { SQL_LIMITS, type SqlLimits } from './limits.ts';

export const SCRIPT_FILE = 'script.sql';

export interface Question<T extends Task> extends Omit<Request<T>, 'catalog' | 'folder'> {
  /** The default is the server's. */
  readonly folder?: string;
  readonly signal?: AbortSignal;
}

/** The server's catalog, and the way to compile against it. Nothing is loaded or started before the first question. */
export class Sql {
  readonly limits: SqlLimits;
  readonly #catalog: CatalogFile;
  readonly #compilers: Compilers;
  #lastChange: Promise<unknown> = Promise.resolve();

  constructor(dataDir: string, limits?: Partial<SqlLimits>) {
    this.limits = { ...SQL_LIMITS, ...limits };
    this.#catalog = new CatalogFile(join(dataDir, 'catalog.json'));
    this.#compilers = new Compilers(this.limits);
  }

  /** Leaves the catalog as it is. */
  async ask<T extends Task>(question: Question<T>): Promise<Answer<T>> {
    return this.#answer(question, await this.#catalog.read());
  }

  /** What the question does to the catalog is kept if `use` succeeds. */
  async carryOut<T extends Task, Result>(
    question: Question<T>,
    use: (answer: Answer<T>) => Promise<Result>,
  ): Promise<Result> {
    const seen = await this.#catalog.read();
    const first = await this.#answer(question, seen);
    if (!first.catalog) return use(first);
    const change = this.#lastChange.then(async () => {
      const present = await this.#catalog.read();
      const answer = present === seen ? first : await this.#answer(question, present);
      return answer.catalog ? this.#catalog.replace(answer.catalog, () => use(answer)) : use(answer);
    });
    this.#lastChange = change.catch(() => {});
    return change;
  }

  requireShort(script: string): void {
    const { scriptLength } = this.limits;
    if (script.length <= scriptLength) return;
    throw new Refusal(400, `The script has ${script.length} characters, and the limit is ${scriptLength}`);
  }

  async close(): Promise<void> {
    this.#compilers.close();
    await this.#lastChange;
  }

  async #answer<T extends Task>(question: Question<T>, catalog: StoredCatalog | undefined): Promise<Answer<T>> {
    const { signal, folder = resolve(), ...rest } = question;
    this.requireShort(rest.script ?? '');
    const reply = await this.#compilers.ask({ ...rest, folder, catalog }, signal);
    if ('fault' in reply) throw new CodeRefusal(reply.fault.message, reply.fault.location);
    return reply;
  }
}
