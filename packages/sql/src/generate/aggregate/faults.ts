// A changelog may pass through a state that has no result, such as two rows where one is allowed: an update's two
// halves need not come together. So only a fault that lasts fails the job.

import { NO_ROW, type OperatorContext, type StateTable } from '@millrace/core';

const FAULTS = '#faults';
export const FAULTS_ENTRY = { [FAULTS]: { scope: 'table', kind: 'messages', version: 1 } } as const;

/** For input that never ends. The halves of an update are a fraction of a second apart. */
export const PATIENCE_MS = 30_000;

interface Fault {
  readonly message: string;
  readonly since: number;
}

export class Faults {
  private readonly table: StateTable<Fault>;
  private readonly context: OperatorContext;
  private readonly patience: number;
  private readonly startedAt: number;

  constructor(context: OperatorContext, patience: number) {
    this.table = context.state.table(FAULTS);
    this.context = context;
    this.patience = patience;
    this.startedAt = context.flow.now;
  }

  note(key: unknown, hash: number, message: string | undefined): void {
    const { table, context, patience } = this;
    const row = table.find(key, hash);
    if (message === undefined) return row === NO_ROW ? undefined : table.remove(row);
    if (patience === 0) return context.reject(new RangeError(message), { key });
    if (row === NO_ROW) table.insert(key, hash, { message, since: context.flow.now });
    if (patience < Infinity) context.wakeAt(context.flow.now + patience);
  }

  /** Fails for one that has lasted too long by `now`. The time for which the job was down does not count. */
  review(now: number): void {
    const { table, context } = this;
    for (const { key, hash } of [...table.allKeys()]) {
      const { message, since } = table.read(table.find(key, hash));
      const due = Math.max(since, this.startedAt) + this.patience;
      if (due <= now) context.reject(new RangeError(message), { key });
      else if (due < Infinity) context.wakeAt(due);
    }
  }
}
