import { ByteWriter, type Flow } from '@millrace/core';
import type { Decoder } from './codec.ts';
import { Cursor } from './cursor.ts';
import { compareKeys, copyEntry, keyPrefixOf, type Pages } from './entries.ts';
import { pageBytesFor, type PageStore, type StoredPage } from './page-store.ts';

/** The part of an operator's memory that holds a page of each run while they are merged. */
export const MERGING_SHARE = 1 / 8;

/** Merges neighbours among sorted runs until the rest can be merged at once. It yields when it must pause. */
export function* fewRuns(runs: Pages[], store: PageStore, memoryBytes: number, flow: Flow): Generator<void, Pages[]> {
  const width = Math.max(2, Math.floor((memoryBytes * MERGING_SHARE) / pageBytesFor(memoryBytes)));
  for (let at = 0; runs.length > width; at = at + 2 < runs.length ? at + 1 : 0) {
    const parts = runs.slice(at, at + Math.min(width, runs.length - width + 1));
    const run: StoredPage[] = [];
    for (const page of mergedPages(parts, memoryBytes)) {
      run.push(store.keep(page));
      if (flow.mustPause()) yield;
    }
    runs.splice(at, parts.length, store.read(run));
  }
  return runs;
}

/** Of equal keys, an earlier run's come first. */
export function mergedCursor(runs: readonly Pages[], decoders?: readonly Decoder[]): Cursor {
  return runs.length > 1 ? new MergingCursor(runs, decoders) : new Cursor(runs[0] ?? [], decoders);
}

export function* mergedPages(runs: readonly Pages[], memoryBytes: number): Pages {
  if (runs.length <= 1) return void (yield* runs[0] ?? []);
  const pageBytes = pageBytesFor(memoryBytes);
  const out = new ByteWriter(2 * pageBytes);
  for (const cursor = mergedCursor(runs); !cursor.isDone; out.length = 0) {
    fill(cursor, out, pageBytes);
    yield out.written();
  }
}

function fill(cursor: Cursor, out: ByteWriter, pageBytes: number): void {
  for (; !cursor.isDone && out.length < pageBytes; cursor.advance()) copyEntry(cursor.view, cursor.at, out);
}

/** A tournament: a tree whose leaves are the runs, and in which each node holds the run with the least entry below it. */
class MergingCursor extends Cursor {
  private readonly runs: readonly Cursor[];
  private readonly winners: Int32Array;
  /** By run. */
  private readonly prefixes: Float64Array;

  constructor(runs: readonly Pages[], decoders?: readonly Decoder[]) {
    super([], decoders);
    const { length } = runs;
    this.runs = runs.map((run) => new Cursor(run));
    this.prefixes = Float64Array.from(this.runs, prefixAt);
    this.winners = Int32Array.from({ length: 2 * length }, (_, node) => node - length);
    for (let node = length - 1; node > 0; node--) this.play(node);
    this.standWith(this.runs[this.winners[1]]);
  }

  override advance(): void {
    const { runs, winners } = this;
    const least = winners[1];
    const run = runs[least];
    run.advance();
    this.prefixes[least] = prefixAt(run);
    for (let node = (least + runs.length) >> 1; node > 0; node >>= 1) this.play(node);
    this.standWith(runs[winners[1]]);
  }

  private play(node: number): void {
    const { prefixes, winners } = this;
    const left = winners[2 * node];
    const right = winners[2 * node + 1];
    const lead = prefixes[left] - prefixes[right];
    // By arithmetic, since a branch would be mispredicted half the time.
    winners[node] = lead === 0 ? this.breakTie(left, right) : right + ((left - right) & -Number(lead < 0));
  }

  private breakTie(left: number, right: number): number {
    const a = this.runs[left];
    const b = this.runs[right];
    return a.isDone || (compareKeys(a.view, a.at, b.view, b.at) || left - right) < 0 ? left : right;
  }
}

function prefixAt({ isDone, view, at }: Cursor): number {
  return isDone ? Number.MAX_VALUE : keyPrefixOf(view, at);
}
