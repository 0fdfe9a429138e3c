import type { LogEntry, LoggedChange, Transaction } from '../../change-capture/capture.ts';

const MOST_HELD_BYTES = 4 * 2 ** 20;

/**
 * The binlog has a transaction without its commit if the server crashed while writing it. So its changes are held back
 * until the commit, unless there are too many.
 */
export class OpenTransaction {
  readonly transaction: Transaction;
  /** False for a statement that stands alone, as those that define tables do. */
  hasBegun = false;
  /** An XA transaction is logged when it is prepared, and may be rolled back much later. */
  isXa = false;
  /** Whether it has changed the table. */
  hasChanges = false;
  hasReleased = false;
  private held: LoggedChange[] = [];
  private bytes = 0;

  constructor(transaction: Transaction) {
    this.transaction = transaction;
  }

  add(changes: readonly LoggedChange[], bytes: number, entries: LogEntry[]): void {
    this.hasChanges = true;
    for (const change of changes) this.held.push(change);
    if ((this.bytes += bytes) > MOST_HELD_BYTES) this.release(entries);
  }

  release(entries: LogEntry[]): void {
    for (const change of this.held) entries.push(change);
    this.held = [];
    this.hasReleased = true;
  }
}
