import { toFailure, type Failure } from '@millrace/core';
import { newId } from './ids.ts';

const KEPT_RESULTS = 1000;
const MOST_PENDING = 100;

export type Operation<Result> =
  | { readonly state: 'pending' }
  | { readonly state: 'done'; readonly result: Result }
  | { readonly state: 'failed'; readonly failure: Failure };

/** Work that a client starts and then polls for, by its trigger id. The oldest results are forgotten. */
export class Operations<Result> {
  readonly #pending = new Set<string>();
  readonly #settled = new Map<string, Operation<Result>>();

  /** `scope` is what the id belongs to, such as a job: clients choose their own ids, and may reuse them. */
  find(scope: string, triggerId: string): Operation<Result> | undefined {
    const key = scope + triggerId;
    return this.#pending.has(key) ? { state: 'pending' } : this.#settled.get(key);
  }

  /** Gives the trigger id, or undefined if too much is pending. With an id that is known, it starts nothing. */
  start(scope: string, work: () => Promise<Result>, triggerId = newId()): string | undefined {
    if (this.find(scope, triggerId)) return triggerId;
    if (this.#pending.size >= MOST_PENDING) return undefined;
    const key = scope + triggerId;
    void work().then(
      (result) => this.#settle(key, { state: 'done', result }),
      (error: unknown) => this.#settle(key, { state: 'failed', failure: toFailure(error) }),
    );
    this.#pending.add(key);
    return triggerId;
  }

  #settle(key: string, operation: Operation<Result>): void {
    this.#pending.delete(key);
    this.#settled.set(key, operation);
    if (this.#settled.size > KEPT_RESULTS) this.#settled.delete(this.#settled.keys().next().value!);
  }
}
