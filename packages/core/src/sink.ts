import type { RuntimeContext } from './runtime-context.ts';

export interface SinkOwner {
  /**
   * Stands for this sink of this job: the same after every restart and resume, and different for any other sink or
   * job. Hex digits. Put it in the names of uncommitted work, so that `discardUncommitted` can find that.
   */
  readonly owner: string;
  /** Tells the user something, without stopping the job. */
  readonly warn: (message: string) => void;
}

export interface SinkContext extends SinkOwner, RuntimeContext {
  /** If not, `prepare` is called only at the end of input. */
  readonly isCheckpointed: boolean;
  /**
   * For a record that the target refused after `write` had returned. It goes to the dropped records if the step skips
   * failures; else this throws. Call it only while a call of the writer is pending.
   */
  readonly reject: (error: unknown, record: unknown) => void;
  /** Hands plain data to the sink's `receive`, and gives a copy of its result. It may stay pending in the background. */
  readonly send: (message: unknown) => Promise<unknown>;
}

/** One subtask's connection to a sink. While a promise that it returned is pending, the subtask takes no input. */
export interface SinkWriter<T, Prepared = unknown> {
  /** `timestamp` is the record's event time, or NaN if it has none. */
  write(record: T, timestamp: number): void | Promise<void>;
  /** No record at or before this time is to be expected any more. It must not wait. */
  watermark?(watermark: number): void;
  /** Called when the subtask has nothing to do, at the buffer timeout, at a checkpoint, and at the end of input. */
  flush?(): void | Promise<void>;
  /**
   * The first phase of a commit, after `flush`, at a checkpoint and at the end of input. It makes what was written
   * since the last call durable but not visible, and describes that as plain data; or gives undefined for nothing.
   * With `isLast`, nothing may be left open: the input has ended, or a stop or a savepoint follows.
   */
  prepare?(isLast: boolean): Prepared | undefined | Promise<Prepared | undefined>;
  /** Called last, also after a failure or a cancellation. It must not undo what `prepare` has returned. */
  close?(): void | Promise<void>;
}

export interface Sink<T, Prepared = unknown> {
  readonly name: string;
  /** What it writes to, such as a path. It tells a job's sinks apart when a checkpoint is restored. */
  readonly identity?: string;
  /** True if `write` neither keeps nor changes a record, which spares the copy that it gets otherwise. */
  readonly borrowsRecords?: boolean;
  /**
   * True if a job that never ends is to take checkpoints unasked, and so to restart after an outage.
   * By default, if it has `commit`. False also overrules what the job's sources want.
   */
  readonly wantsCheckpoints?: boolean;
  open(context: SinkContext): SinkWriter<T, Prepared> | Promise<SinkWriter<T, Prepared>>;
  /**
   * The second phase: makes prepared work visible. Called on the coordinator, in order, once a checkpoint that holds
   * the work is stored. After a crash it is called again, so a repeat must be harmless.
   */
  commit?(prepared: Prepared, context: Pick<SinkOwner, 'warn'>): void | Promise<void>;
  /**
   * A chance to commit the work of several subtasks side by side. Called with all that is due, in order, if that is
   * more than one. `commit` is still called for each afterwards, so this may do any part of the work, or none.
   */
  commitTogether?(prepared: readonly Prepared[]): void | Promise<void>;
  /**
   * For work that stays open across checkpoints. Called on the coordinator at every restore but a savepoint's, after
   * its commits, with each thing that the checkpoint prepared, also if that was committed long ago.
   */
  recall?(prepared: Prepared): void;
  /** Whether it holds work that stays open. A checkpoint with such work is not restored without this sink. */
  leavesOpen?(prepared: Prepared): boolean;
  /**
   * For output that appears only when the job has finished, so that its input must end. Called on the coordinator
   * after the last commit. After a crash both are called again, so a repeat must be harmless.
   */
  finish?(context: SinkOwner): void | Promise<void>;
  /** Called on the coordinator with a copy of what a writer sent. It may return a promise; a failure is the job's. */
  receive?(message: unknown): unknown;
  /**
   * Removes whatever this owner's writers left uncommitted. Called on the coordinator while no writer is open, and
   * after all due commits: before each attempt, and when a job has ended.
   */
  discardUncommitted?(context: SinkOwner): void | Promise<void>;
  /** Called last on the coordinator, when the job ends or restarts, to release what the calls there have opened. */
  close?(): void | Promise<void>;
}
