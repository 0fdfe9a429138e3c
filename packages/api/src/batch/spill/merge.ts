import { ByteWriter, type Flow } from '@millrace/core';
import { Cursor } from './cursor.ts';
import { compareKeys, copyEntry, type Pages } from './entries.ts';
import { pageBytesFor, type PageStore, type StoredPage } from './page-store.ts';

/** The part of an operator's memory that holds a page of each run while they are merged. */
export const MERGING_SHARE = 1 / 8;

/** Merges sorted runs; of equal keys, an earlier run's come first. It yields while it makes too many runs fewer. */
export function* merged(runs: Pages[], store: PageStore, memoryBytes: number, flow: Flow): Generator<void, Pages> {
  const pageBytes = pageBytesFor(memoryBytes);
  const width = Math.max(2, Math.floor((memoryBytes * MERGING_SHARE) / pageBytes));
  for (let at = 0; runs.length > width; at = at + 2 < runs.length ? at + 1 : 0) {
    const parts = runs.slice(at, at + Math.min(width, runs.length - width + 1));
    const run: StoredPage[] = [];
    for (const page of mergeAtOnce(parts, pageBytes)) {
      run.push(store.keep(page));
      if (flow.mustPause()) yield;
    }
    runs.splice(at, parts.length, store.read(run));
  }
  return runs.length > 1 ? mergeAtOnce(runs, pageBytes) : (runs[0] ?? []);
}

function* mergeAtOnce(runs: readonly Pages[], pageBytes: number): Pages {
  const tournament = new Tournament(runs.map((run) => new Cursor(run)));
  const out = new ByteWriter(2 * pageBytes);
  for (; tournament.fill(out, pageBytes); out.length = 0) yield out.written();
}

/** A tree whose leaves are the runs, and in which each node holds the run with the least entry below it. */
class Tournament {
  private readonly cursors: readonly Cursor[];
  private readonly winners: Int32Array;

  constructor(cursors: readonly Cursor[]) {
    const { length } = cursors;
    this.cursors = cursors;
    this.winners = Int32Array.from({ length: 2 * length }, (_, node) => node - length);
    for (let node = length - 1; node > 0; node--) this.play(node);
  }

  /** Tells whether there was anything left. */
  fill(out: ByteWriter, pageBytes: number): boolean {
    const { cursors, winners } = this;
    while (out.length < pageBytes) {
      const least = cursors[winners[1]];
      if (least.isDone) break;
      copyEntry(least.view, least.at, out);
      least.advance();
      for (let node = (winners[1] + cursors.length) >> 1; node > 0; node >>= 1) this.play(node);
    }
    return out.length > 0;
  }

  private play(node: number): void {
    const { cursors, winners } = this;
    const left = winners[2 * node];
    const right = winners[2 * node + 1];
    const a = cursors[left];
    const b = cursors[right];
    const isLeft = b.isDone || (!a.isDone && (compareKeys(a.view, a.at, b.view, b.at) || left - right) < 0);
    winners[node] = isLeft ? left : right;
  }
}
