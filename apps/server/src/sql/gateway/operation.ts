import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import type { DroppedRecords, SqlStatus } from '@millrace/protocol';
import { Refusal } from '../../http/errors.ts';
import type { SqlLimits } from '../limits.ts';
import { Changes, type ChangeLine } from './changes.ts';
import type { Description, Page, Rows } from './results.ts';

/** A fetch waits this long for something to give, so that a client that asks without a pause costs little. */
const PATIENCE_MS = 1000;

/** One statement of a session, and its results. */
export class Operation {
  readonly handle = randomUUID();
  readonly marker = `\x1e${randomUUID().slice(0, 8)}`;
  readonly changes: Changes;
  status: SqlStatus['status'] = 'PENDING';
  readonly #events = new EventEmitter().setMaxListeners(0);
  readonly #cancelled = new AbortController();
  #description: Description | undefined;
  #rows: readonly ChangeLine[] = [];
  #hasEnded = false;
  #dropped: DroppedRecords | undefined;
  #failure: Error | undefined;
  /** The token of the next page, and the page before it. */
  #token = 0;
  #latest: Page | undefined;

  constructor(limits: SqlLimits) {
    this.changes = new Changes(this.marker, limits, () => {
      if (this.changes.cut !== 'too large') return void this.#events.emit('change');
      this.fail(new Refusal(400, `A row is larger than the limit of ${limits.messageLength / 2 ** 20} MiB`));
    });
  }

  /** Aborted once nobody wants any more of it. */
  get signal(): AbortSignal {
    return this.#cancelled.signal;
  }

  /** It is still at work, or is a query whose changes have not all been fetched. */
  get isActive(): boolean {
    return !this.#hasEnded || !this.changes.isEmpty;
  }

  get isOpenQuery(): boolean {
    return this.isActive && this.#description?.isQueryResult === true;
  }

  /** For a query, `end` or `fail` follows. */
  begin({ description, lines }: Rows): void {
    if (this.#failure) return;
    [this.#description, this.#rows, this.status] = [description, lines, 'FINISHED'];
    if (!description.isQueryResult) this.end();
    this.#events.emit('change');
  }

  end(dropped?: DroppedRecords): void {
    this.#dropped = dropped;
    this.#hasEnded = true;
    this.#events.emit('change');
  }

  /** The changes that came before can still be fetched. */
  fail(failure: Error, status: 'ERROR' | 'CANCELED' = 'ERROR'): void {
    if (this.#hasEnded) return;
    [this.#failure, this.status] = [failure, status];
    this.end();
    this.#cancelled.abort();
  }

  cancel(): void {
    if (!this.isActive) return;
    this.#hasEnded = false;
    this.changes.release();
    this.changes.take();
    this.fail(new Refusal(409, 'The operation was cancelled'), 'CANCELED');
  }

  async fetch(token: number): Promise<Page> {
    const patience = AbortSignal.timeout(PATIENCE_MS);
    while (token === this.#token && !this.#hasNews() && !patience.aborted) {
      await once(this.#events, 'change', { signal: patience }).catch(() => {});
    }
    if (this.#latest && token === this.#token - 1) return this.#latest;
    if (token !== this.#token) {
      const expected = this.#token === 0 ? '0' : `${this.#token} or ${this.#token - 1}`;
      throw new Refusal(400, `The token must be ${expected}`);
    }
    const description = this.#description;
    const lines = description ? [...this.#rows, ...this.changes.take()] : [];
    if (this.#failure && (!description || (token > 0 && lines.length === 0))) throw this.#failure;
    if (!description) return { type: 'NOT_READY' };
    if (this.#hasEnded && lines.length === 0 && token > 0)
      return { type: 'EOS', description: { ...description, dropped: this.#dropped }, lines };
    this.#rows = [];
    this.#token++;
    return (this.#latest = { type: 'PAYLOAD', description, lines });
  }

  /** The first page does not wait for rows: it has the columns and the job's id. */
  #hasNews(): boolean {
    return this.#hasEnded || (this.#description !== undefined && (this.#token === 0 || !this.changes.isEmpty));
  }
}
