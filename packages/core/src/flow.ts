/**
 * How the operators of one subtask share their thread.
 *
 * Emitting never blocks. Instead, every loop that the engine drives asks before each record whether it must pause,
 * because the output is full or the subtask's turn is over:
 *
 *     if (--flow.budget < 0 && flow.mustPause()) return flow.defer(theRestOfTheLoop);
 *
 * Once one loop has paused, all the loops around it do too. They resume from the inside out, before any new input.
 */
export interface Flow {
  /** Records left until `mustPause` is worth asking. */
  budget: number;
  /** Whether something has paused the subtask in this turn. */
  readonly isPaused: boolean;
  /** The wall clock, at most a fraction of a millisecond or one record old. */
  readonly now: number;

  /** The source split that the current record came from, or `NO_SPLIT` for a result such as a window's. */
  split: number;
  /** The current record's number within that split. */
  indexInSplit: number;
  /** The lane by which the current record entered the subtask. */
  lane: number;
  /** After a `keyBy`, the hash of the current record's key. */
  keyHash: number;

  mustPause(): boolean;
  defer(resume: () => void): void;
  /** Runs `action` now or, if a loop downstream has paused, when it has finished. It keeps watermarks in their place. */
  inOrder(action: () => void): void;
  /** Runs a loop written as a generator, which yields when it must pause. */
  drive(loop: Iterator<void>): void;
  /** Pauses the subtask until `work` settles. If it rejects, the job fails. */
  waitFor(work: Promise<unknown>): void;
}

export const NO_SPLIT = -1;
