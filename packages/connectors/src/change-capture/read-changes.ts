// A table's rows and then its changes, with no gap or overlap.
//
// The log's position is fixed first. The table is then copied in the order of its keys, in parts, each from a snapshot
// of its own: a new one after a restore, or when one has been open for long. Then the log is read from that position,
// and a change is passed on only if the snapshot that gave its key's part did not see its transaction. So each key has
// its row as of some moment, and then every later change, once.

import type { Capture, LogEntry, LoggedChange, LogPosition, TableChange } from './capture.ts';
import { copyTable, type Step } from './copy-table.ts';
import { isPast, newsFor, type Progress } from './progress.ts';
import { sift } from './sift.ts';
import { VanishedRows } from './vanished-rows.ts';

export async function* readChanges(capture: Capture, start: Progress, chunkSize: number): AsyncGenerator<Step> {
  const wasResumed = start.wasResumed || (!start.isCopied && start.parts.length > 0);
  let { position, last, parts } = yield* copyTable(capture, { ...start, wasResumed }, chunkSize);
  let [offset, count] = [-1n, 0];
  const vanished = new VanishedRows(capture);

  /** The log is read again from a position before the last change that was had. */
  function isRepeat({ transaction }: LoggedChange): boolean {
    if (transaction.offset !== offset) [offset, count] = [transaction.offset, 0];
    count++;
    if (last && (offset < last.offset || (offset === last.offset && count <= last.count))) return true;
    last = { offset, count };
    return false;
  }

  function reach(reached: LogPosition, changes: TableChange[]): void {
    if (parts.length > 0 && isPast(reached, parts)) {
      for (const change of vanished.takeAll()) changes.push(change);
      parts = [];
    }
    // No checkpoint holds those rows, so a restore must come upon them again.
    if (vanished.isEmpty && reached.offset >= position.offset) position = reached;
  }

  /** The rows of a change that are no news to this run's copy, but that the copy of a run that crashed may have lacked. */
  function noteOvertaken(change: LoggedChange, news: LoggedChange | undefined): TableChange | undefined {
    if (change.kind !== 'row' || parts.length === 0) return undefined;
    const { transaction } = change;
    // A restart before the first checkpoint looks like the first run.
    const mayFollowCrash = wasResumed || newsFor(parts, transaction) === 'none';
    const [before, after] = (['before', 'after'] as const).map((side) =>
      mayFollowCrash && !(news?.kind === 'row' && news[side]) ? change[side] : undefined,
    );
    if (before) vanished.add(before, transaction);
    if (change.after) vanished.forget(change.after);
    return (before ?? after) && { kind: 'overtaken', before, after, transaction };
  }

  for await (const entries of capture.readLog()) {
    for (const run of endedByTruncations(entries)) {
      const sifted = parts.length > 0 ? await sift(run, parts, capture) : (run as LoggedChange[]);
      const changes: TableChange[] = [];
      let isCopied = true;
      for (const [at, entry] of run.entries()) {
        if (entry.kind === 'position') {
          reach(entry.position, changes);
          continue;
        }
        const news = sifted[at];
        const overtaken = noteOvertaken(entry, news);
        if (isRepeat(entry)) continue;
        if (overtaken) changes.push(overtaken);
        if (!news) continue;
        changes.push(news);
        // It also takes away the rows that were copied after it, so the copy starts over.
        if (news.kind === 'truncate' && newsFor(parts, news.transaction) !== 'all') [isCopied, parts] = [false, []];
      }
      const progress = { position, last, isCopied, parts, wasResumed };
      yield { changes, progress };
      if (!progress.isCopied) ({ parts } = yield* copyTable(capture, progress, chunkSize));
    }
  }
}

function* endedByTruncations(entries: readonly LogEntry[]): Generator<readonly LogEntry[]> {
  let from = 0;
  for (let i = 0; i < entries.length; i++) {
    if (entries[i].kind === 'truncate' || i === entries.length - 1) yield entries.slice(from, (from = i + 1));
  }
}
