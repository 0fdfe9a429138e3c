import type { Metrics } from './runtime-context.ts';

/** Where a record came from, in its source's own terms: `{ file, line }`, `{ index }`. */
export type Position = Readonly<Record<string, string | number>>;

/** Stands in a batch for a record that could not be decoded. It fails the job, unless the source's step skips failures. */
export class Unreadable {
  /** Goes on from "The record", as in "is not valid JSON". */
  readonly fault: string;
  /** As it came: text, or bytes. */
  readonly raw: unknown;
  /** Only where `locate` cannot tell. */
  readonly position: Position | undefined;

  constructor(fault: string, raw: unknown, position?: Position) {
    this.fault = fault;
    this.raw = raw;
    this.position = position;
  }
}

/** Records, with the cursor from which reading goes on after them: an offset, a page token, any plain data. */
export interface Batch<T, Cursor> {
  /** May be empty, to move the cursor alone. */
  readonly records: readonly (T | Unreadable)[];
  readonly next: Cursor;
  /**
   * Each record's own number in its split, if they are not simply counted from 0: rising, from 0 up, perhaps with gaps.
   * A restore goes by these, so records may have vanished since the checkpoint.
   */
  readonly offsets?: ArrayLike<number>;
}

export interface SourceContext {
  readonly jobName: string;
  /** Stands for this source of this job: the same after every restart and resume, and different for any other. */
  readonly owner: string;
  /** Aborted when the job ends or restarts. Whatever waits must stop waiting. */
  readonly signal: AbortSignal;
  /** Tells the user something, without stopping the job. */
  readonly warn: (message: string) => void;
  /** Where the job keeps its checkpoints. It is given on the coordinator. */
  readonly checkpoints?: 'nowhere' | 'in memory' | 'in storage';
}

export interface ReadContext<Cursor = unknown> extends SourceContext {
  /** After a restore, the `next` of an earlier batch: read on from there. Undefined for the start of the split. */
  readonly cursor: Cursor | undefined;
  /** True if the job goes on from a checkpoint, even one from before the split's first batch. */
  readonly isRestored?: boolean;
  /** True if reading will never go on from a cursor that it gives: in batch mode, or with checkpoints turned off. */
  readonly neverResumes?: boolean;
  /** This reader's part, from 0 to 1, of anything that all the source's readers share, such as a rate limit. */
  readonly share: number;
  /** The subtask's. Like `signal`, it is one object for all the splits that a subtask reads. */
  readonly metrics: Metrics;
}

export interface DiscoveryContext<Split, Memo> extends SourceContext {
  readonly parallelism: number;
  /** What the last call gave, also across a restore. Undefined when the job starts from nothing. */
  readonly memo: Memo | undefined;
  readonly unfinished: readonly Split[];
}

export interface Discovered<Split, Memo> {
  /** Only new ones. */
  readonly splits: readonly Split[];
  /** Plain data, by which the next call knows what is not new. */
  readonly memo: Memo;
  /** Milliseconds until the next call. One also comes after a restore, and when the last unfinished split ends. */
  readonly againIn: number;
}

/** In any one unit, such as bytes or records. */
export interface Extent {
  readonly read: number;
  readonly total: number;
}

/** How far a checkpoint has a split read. */
export interface SplitPosition<Split, Cursor> {
  readonly split: Split;
  /** The `next` of the last batch that was had whole. */
  readonly cursor: Cursor | undefined;
  /** One more than the number of the last record that was had; 0 before the first. */
  readonly nextOffset: number;
}

/**
 * Input, divided into splits that subtasks read independently. Watermarks are kept per split.
 * A split is plain data: it is made on the coordinator, read on a worker thread, and stored in checkpoints.
 */
export interface Source<T, Split = unknown, Cursor = unknown, Memo = unknown> {
  readonly name: string;
  /** What it reads, such as a path. Stored positions are restored only into a source with the same identity. */
  readonly identity?: string;
  readonly bounded: boolean;
  /** What to tell a user who cannot call `skipFailingRecords`, when a record is unreadable. */
  readonly howToSkip?: string;
  /** Whether records come in their own time, not as fast as the job takes them. By default, if it is unbounded. */
  readonly paced?: boolean;
  /** True if a job that never ends is to take checkpoints unasked, and so to restart after an outage. */
  readonly wantsCheckpoints?: boolean;
  /** False for input that only one subtask can read, such as a socket. */
  readonly parallel?: boolean;
  /**
   * Whether reading from a cursor, or from the start, gives the same records in the same order every time. A restored
   * job then passes over those that it has had. By default that is so if the source is bounded or gives cursors.
   */
  readonly replayable?: boolean;
  /** True if it is not replayable, and yet nothing is missed by reading on from the `next` of a batch. */
  readonly resumable?: boolean;
  /** In place of `replayable`, if that differs between splits. */
  canReplay?(split: Split): boolean | undefined;
  /**
   * True if where it starts depends on when it is asked, as "latest" does. Its first splits are then kept for every
   * restart, and a job that takes checkpoints takes one at once.
   */
  readonly startsAtPresent?: boolean;
  /** Called on the coordinator, unless the splits come from a checkpoint. Split `i` goes to subtask `i % parallelism`. */
  splits?(parallelism: number, context: SourceContext): readonly Split[] | Promise<readonly Split[]>;
  /** In place of `splits`, for an unbounded source that gains splits. Each goes to the subtask that has fewest. */
  discover?(context: DiscoveryContext<Split, Memo>): Discovered<Split, Memo> | Promise<Discovered<Split, Memo>>;
  /** Yields the records of a split in batches. The next batch is asked for only when the job has room for it. */
  read(
    split: Split,
    context: ReadContext<Cursor>,
  ): AsyncIterable<readonly T[] | Batch<T, Cursor>> | Iterable<readonly T[] | Batch<T, Cursor>>;
  /** Whether a subtask reads the split to its end before the next, not side by side. By default, if it is bounded. */
  isReadInTurn?(split: Split): boolean;
  /** How much of a split lies before a cursor, for the progress of a batch job. */
  extent?(split: Split, cursor: Cursor | undefined): Extent;
  /** Names a split for people, as when it holds the watermark back. */
  describe?(split: Split): string;
  /** The position of a split's record by its number. Asked only for dropped records and errors. */
  locate?(split: Split, offset: number): Position;
  /**
   * Called on the coordinator once a checkpoint is stored, with the unfinished splits and those that ended since the
   * last call. Checkpoints do not wait for it, so it may miss some. A failure is only a warning.
   */
  checkpointed?(positions: readonly SplitPosition<Split, Cursor>[], context: SourceContext): void | Promise<void>;
  /** Called last on the coordinator, when the job ends or restarts, to release what the calls there have opened. */
  close?(): void | Promise<void>;
  /** Called on the coordinator after the last `close`, when no restart follows. A failure is only a warning. */
  ended?(context: Pick<SourceContext, 'warn'>): void | Promise<void>;
}
