import type { Key, LogPosition, Transaction, View } from './capture.ts';

/** The rows that one snapshot gave: those after the part before it, up to a key or else to the table's end. */
export interface Part {
  readonly view: View;
  readonly upTo?: Key;
}

/** What a checkpoint holds of a capture. */
export interface Progress {
  /** From where the log is read again. */
  readonly position: LogPosition;
  /** The last change that was had, by its transaction and its number there. */
  readonly last?: { readonly offset: bigint; readonly count: number };
  readonly isCopied: boolean;
  /** Later ones see more. They are forgotten once the log is past them all. */
  readonly parts: readonly Part[];
  /** Whether the copy went on from a checkpoint. */
  readonly wasResumed?: boolean;
}

export function isPast({ offset }: LogPosition, parts: readonly Part[]): boolean {
  return parts.every(({ view }) => offset >= view.horizon);
}

/** For which rows a transaction is news: those that were copied from a snapshot that does not see it. */
export function newsFor(parts: readonly Part[], transaction: Transaction): 'all' | 'none' | { readonly upTo: Key } {
  const firstThatSees = parts.findIndex(({ view }) => sees(view, transaction));
  return firstThatSees < 0 ? 'all' : firstThatSees === 0 ? 'none' : { upTo: parts[firstThatSees - 1].upTo! };
}

function sees({ horizon, unfinished }: View, { offset, id }: Transaction): boolean {
  if (offset >= horizon) return false;
  // Ids have 32 bits, and wrap around.
  return !unfinished || (((id! - unfinished.andFrom) | 0) < 0 && !unfinished.ids.includes(id!));
}
