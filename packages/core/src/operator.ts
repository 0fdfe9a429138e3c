import type { BatchContext, Side } from './batch.ts';
import type { Clock } from './clock.ts';
import type { Flow } from './flow.ts';
import type { StepSample, Wait } from './report.ts';
import type { KeyedState, LikelyKeys } from './state.ts';
import type { KeyGroupRange } from './values/keys.ts';

/** Where an operator's results go. The receiver may change a record, and must copy what it keeps. */
export interface Output<T = unknown> {
  /** `timestamp` is NaN on a stream without event time. */
  readonly record: (value: T, timestamp: number) => void;
  /** No record at or before this time is to be expected any more. */
  readonly watermark: (watermark: number) => void;
  /** While a stream is idle, it does not hold watermarks back. */
  readonly idle: (isIdle: boolean) => void;
}

/** What an operator tells about itself. A time that is not finite stands for none. */
export interface OperatorStatus extends Pick<
  StepSample,
  'nextEventTime' | 'nextProcessingTime' | 'timestamps' | 'isIdle' | 'openCalls'
> {
  readonly waiting?: { readonly on: Wait['on']; readonly since: number };
  /** Of one that makes a watermark for each of the subtask's lanes. */
  readonly lanes?: { watermarkOf(lane: number): number; isIdleAt(lane: number): boolean };
}

/** One subtask's instance of a step. Watermarks and idleness that it does not handle pass through. */
export interface Operator<In = unknown> extends Partial<Output<In>> {
  readonly record: (value: In, timestamp: number) => void;
  /** The second of two inputs. Watermarks are the least of both, or of the one that has timestamps. */
  readonly secondRecord?: (value: unknown, timestamp: number) => void;
  /** After a `keyBy`: the key hashes of the records that come next, so that their state can be fetched together. */
  readonly prefetch?: (hashes: Int32Array) => LikelyKeys;
  /** Its keyed state has been restored; no record has come yet. */
  readonly restored?: () => void;
  /** The time asked for with `wakeAt` has come, or `wakeSoon` was called. */
  readonly wake?: () => void;
  /** A new split has taken this lane: one that had ended, or one more. */
  readonly laneOpened?: (lane: number) => void;
  /** The source at the other end of the lane has run out of splits, or has some again. */
  readonly laneIdle?: (lane: number, isIdle: boolean) => void;
  readonly laneEnded?: (lane: number) => void;
  /**
   * Emit what is held back to be folded. It is called between records: when its thread's input runs dry, at the
   * buffer timeout, before a barrier goes on and before `finish`.
   */
  readonly endBatch?: () => void;
  /** Hand on what is buffered for the world outside. It must not emit. */
  readonly flush?: () => void;
  /** After `flush`, at a checkpoint and at the end of input. */
  readonly prepareCommit?: (isLast: boolean) => void;
  /** In batch mode, for a step that heads its chain: one input has been read to its end, and the other comes next. */
  readonly inputEnded?: (side: Side) => void;
  /**
   * The input has ended; this is the last chance to emit. In a loop with rounds it is called at the end of each, and
   * the operator then starts anew.
   */
  readonly finish?: () => void;
  /** Asked before each later round: whether it still has this constant input, which is then not read again. */
  readonly keepsInput?: (side: Side) => boolean;
  /** Of the head of a loop with rounds: whether what returns now is the result. */
  readonly endsLoop?: () => boolean;
  /** Of the head of a loop without: whether a barrier is on its way round, so that what returns is state. */
  readonly holdFeedback?: (isHeld: boolean) => void;
  /** Whether it has records whose results are yet to come, whatever its input does. A loop waits for those. */
  readonly isWorking?: () => boolean;
  /** Nothing goes round any more. A step with rounds may now emit what leaves the loop. */
  readonly loopEnded?: () => void;
  /** Called between turns, also while the operator is paused or closed. It changes nothing. */
  readonly status?: () => OperatorStatus;
  /** Called last, also after a failure. */
  readonly close?: () => void | Promise<void>;
}

/** The separately ordered parts of a subtask's input: a source's splits, or the channels from upstream. */
export interface Lanes {
  readonly count: number;
  /** False if a lane carries several splits one after another, so that its time starts over. */
  readonly areOrdered: boolean;
  /** True if each is read to its end before the next. */
  readonly areReadInTurn?: boolean;
  /** True if more may open, so that the end of all is not the end of time. */
  readonly areOpenEnded?: boolean;
  /** Whether a lane feeds the second input of a step that has two. */
  isSecond?(lane: number): boolean;
  /** Whether records are waiting in a lane, as opposed to the lane being quiet. */
  hasBacklog(lane: number): boolean;
  /** For a step that `pullsInput`, if that is all stored: the records of each lane, of which none is then pushed. */
  pull?(): Iterable<unknown>[];
  /** Stops or resumes the reading of a lane. Only a source's lanes can be held. */
  hold?(lane: number, isHeld: boolean): void;
  /** A new time for each lane, from `NO_WATERMARK`. A split's time is checkpointed with it, and moves with it. */
  newTimes(): number[];
}

/** What the operator that makes watermarks tells about them. */
export interface TimeReport {
  watermark: number;
  laggingLane: number;
  /** The furthest that a record has been behind an earlier one of its lane, in milliseconds. */
  disorder: number;
  strayTimestamps: number;
}

/** The watermarks of all the subtasks that are to keep pace with each other, in shared memory. */
export interface AlignmentGroup {
  readonly watermarks: Float64Array;
  /** This subtask's place among them. */
  readonly own: number;
}

export interface OperatorContext {
  readonly subtask: number;
  readonly parallelism: number;
  readonly flow: Flow;
  readonly lanes: Lanes;
  readonly keyGroups: KeyGroupRange;
  readonly state: KeyedState;
  /** Gives the restored items of an entry that does not go by key. `save` is called at each checkpoint. */
  readonly itemsOf: <T>(entry: string, save: () => readonly T[]) => T[];
  /** Present in batch mode. */
  readonly batch?: BatchContext;
  readonly timeReport: TimeReport;
  readonly alignment: AlignmentGroup | undefined;
  /** Whether `reject` returns, in which case the operator must be able to go on as if the record had not come. */
  readonly skipsFailures: boolean;
  /** A user's function threw on `record`. Drops the record if the step skips failures; else fails the job. */
  readonly reject: (error: unknown, record: unknown) => void;
  /** Adds a record to the dropped ones, whether the step skips failures or not. */
  readonly skip: (why: string, record: unknown) => void;
  readonly dropLate: (record: unknown, timestamp: number, watermark: number) => void;
  /** Tells the user something about the current record, without stopping the job. */
  readonly warn: (message: string) => void;
  /** Asks for one call of `wake`, at this wall-clock time or at the earliest one asked for. */
  readonly wakeAt: (time: number) => void;
  /** Asks for a call of `wake` in the next turn. Unlike the rest, it may be called from outside a turn. */
  readonly wakeSoon: () => void;
  /** For waits during a pause, when `wake` is not called. Otherwise the time is `flow.now`. */
  readonly clock: Clock;
  /** What the step's `open` hook returned. It is set before `restored`. */
  readonly opened: { value: unknown };
  /** Undefined if no step reads that side output. Those that do get the watermarks of the main output. */
  readonly sideOutput: (name: string) => Output['record'] | undefined;
}

export type OperatorFactory<In = unknown, Out = unknown> = (
  context: OperatorContext,
  output: Output<Out>,
) => Operator<In>;
