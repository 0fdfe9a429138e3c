import { inspect } from 'node:util';
import {
  type Batch,
  type Extent,
  hideSecrets,
  type ReadContext,
  registerClass,
  type Source,
  Unreadable,
  UsageError,
} from '@millrace/core';
import type { AssignedSplit, SplitProgress } from '../deployment.ts';
import { decode, encode, type Encoded } from '../encoded.ts';

type Yielded = readonly unknown[] | Batch<unknown, unknown>;

/** What all the splits of a subtask have in common. */
export type SharedContext = Omit<ReadContext, 'cursor' | 'share'>;

// It may be in the part of a batch that a checkpoint holds.
registerClass(Unreadable, 'millrace.Unreadable');

/** What a checkpoint holds of a split. Reading goes on from the cursor, passing over the records up to `index`. */
export interface Progress {
  /** Encoded when it is yielded, since the source may go on to change it. */
  cursor: Encoded | undefined;
  indexAtCursor: number;
  /** How many records have been had. */
  index: number;
  /** Of a source that numbers its records: one more than the last that was had. */
  nextOffset?: number;
  givesCursors: boolean;
  /** Its event time, for each step that assigns timestamps. */
  times: number[];
  /** The rest of the current batch, if the source could not give it again. */
  unread?: readonly unknown[];
}

/** Reads one split, a batch at a time, and knows how far it has come. */
export class SplitReader {
  readonly id: number;
  readonly progress: Progress;
  /** Whether records may have been lost between its checkpoint and now. */
  readonly hasGap: boolean;
  readonly isReadInTurn: boolean;
  /** Nothing can be done while it is `waiting` for the source. */
  status: 'unfetched' | 'waiting' | 'ready' | 'ended' | { readonly error: unknown } = 'unfetched';
  /** It is too far ahead of the others in event time. */
  isHeld = false;
  /** Before the first, when the subtask began. */
  lastRecordAt = 0;
  records: readonly unknown[];
  offsets: ArrayLike<number> | undefined;
  /** How many records come before the batch's first. */
  firstIndex: number;
  /** The checkpoint fell inside a batch, and no record beyond it has come yet. */
  private isCatchingUp: boolean;
  private nextCursor: Encoded | undefined;
  private total: number | undefined;
  private batches: AsyncIterator<Yielded> | Iterator<Yielded> | undefined;
  private readonly source: Source<unknown>;
  private readonly split: Encoded;
  private readonly share: number;
  /** Undefined if the source does not say. */
  private readonly canReplay: boolean | undefined;

  constructor(source: Source<unknown>, { id, split, progress, share }: AssignedSplit) {
    this.source = source;
    this.id = id;
    this.split = split;
    this.share = share;
    this.canReplay = source.canReplay?.(decode(split)) ?? source.replayable;
    const start = { cursor: undefined, indexAtCursor: 0, index: 0, givesCursors: false, times: [] };
    this.progress = progress === null ? start : (decode(progress) as Progress);
    if (!this.isReplayable) this.progress.indexAtCursor = this.progress.index;
    this.firstIndex = this.progress.indexAtCursor;
    this.isCatchingUp = this.progress.index > this.firstIndex;
    this.isReadInTurn = source.isReadInTurn?.(decode(split)) ?? source.bounded;
    this.records = this.progress.unread ?? [];
    if (this.records.length > 0) this.status = 'ready';
    const mayMiss = !this.isReplayable && !source.resumable;
    // A source that has given nothing yet may still turn out to give cursors.
    this.hasGap = progress !== null && mayMiss && (this.progress.index > 0 || this.canReplay === false);
  }

  get isReplayable(): boolean {
    return this.canReplay ?? (this.source.bounded || this.progress.givesCursors);
  }

  /** Asks the source for its next batch. `onReady` is called if that does not come at once. */
  fetch(context: SharedContext, onReady: () => void): void {
    const fail = (error: unknown): void => void (this.status = { error });
    try {
      const result = (this.batches ??= this.open(context)).next();
      if (!('then' in result)) return this.take(result);
      this.status = 'waiting';
      void Promise.resolve(result)
        .then((result) => this.take(result))
        .catch(fail)
        .then(onReady);
    } catch (error) {
      fail(error);
    }
  }

  /** The batch's records up to `count` have been emitted. */
  advance(count: number): void {
    const { progress } = this;
    if (this.firstIndex + count > progress.index) {
      progress.index = this.firstIndex + count;
      if (this.offsets) progress.nextOffset = this.offsets[count - 1] + 1;
      this.isCatchingUp = false;
    }
    if (count < this.records.length) return;
    this.firstIndex += this.records.length;
    this.records = [];
    this.status = 'unfetched';
    if (this.nextCursor === undefined) return;
    progress.cursor = this.nextCursor;
    // Records that go by their numbers are not counted again, but some may still have to be passed over.
    if (!this.offsets || !this.isCatchingUp) progress.indexAtCursor = this.firstIndex;
  }

  save(times: number[]): SplitProgress {
    const { progress, records, firstIndex } = this;
    const unread = this.isReplayable ? undefined : records.slice(progress.index - firstIndex);
    // The checkpoint holds the rest of such a batch, so reading goes on after it.
    const cursor = unread?.length ? (this.nextCursor ?? progress.cursor) : progress.cursor;
    const saved = encode({ ...progress, cursor, times, unread } satisfies Progress, 'The batch being read');
    return { id: this.id, split: this.split, progress: saved };
  }

  /** A source that cannot tell counts in whole splits. */
  extent(): Extent {
    const { source, split, progress, status } = this;
    const measure = (cursor?: Encoded): Extent | undefined => source.extent?.(decode(split), cursor && decode(cursor));
    const total = (this.total ??= measure()?.total ?? 1);
    if (status === 'ended' || progress.cursor === undefined) return { total, read: status === 'ended' ? total : 0 };
    return { total, read: Math.min(total, measure(progress.cursor)?.read ?? 0) };
  }

  close(): void {
    // Not awaited: a reader that ignores the signal would never get to it.
    (async () => this.batches?.return?.())().catch(() => {});
  }

  private open(context: SharedContext): AsyncIterator<Yielded> | Iterator<Yielded> {
    const { cursor } = this.progress;
    const batches = this.source.read(decode(this.split), {
      ...context,
      cursor: cursor && decode(cursor),
      share: this.share,
    });
    return Symbol.asyncIterator in batches ? batches[Symbol.asyncIterator]() : batches[Symbol.iterator]();
  }

  private take(result: IteratorResult<Yielded, unknown>): void {
    if (result.done) {
      const missing = this.progress.index - this.firstIndex;
      if (missing > 0 && this.progress.nextOffset === undefined)
        throw new UsageError(`A split ended ${missing} records before the place that the checkpoint has`);
      this.status = 'ended';
      return;
    }
    const batch = result.value as Partial<Batch<unknown, unknown>> | undefined;
    const records = Array.isArray(batch) ? batch : batch?.records;
    if (!Array.isArray(records)) {
      throw new UsageError(
        `A source's read() must yield arrays of records, not ${hideSecrets(inspect(batch)).slice(0, 80)}`,
      );
    }
    this.records = records;
    this.offsets = batch?.offsets;
    if (this.offsets) this.firstIndex = this.progress.index - this.countHad(this.offsets);
    this.nextCursor = records === batch ? undefined : encode(batch?.next, 'The cursor');
    this.progress.givesCursors ||= this.nextCursor !== undefined;
    this.status = 'ready';
  }

  private countHad(offsets: ArrayLike<number>): number {
    const { length } = this.records;
    if (offsets.length < length) throw new UsageError(`A batch has ${length} records, and ${offsets.length} offsets`);
    let had = 0;
    while (this.isCatchingUp && had < length && offsets[had] < this.progress.nextOffset!) had++;
    return had;
  }
}
