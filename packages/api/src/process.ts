// What a user's `process` step looks like.

import type { StateDeclaration } from './state/kinds.ts';

type StatesOf<Declared> = {
  readonly [Name in keyof Declared]: Declared[Name] extends StateDeclaration<infer State> ? State : never;
};

/** What a call emits: an array, what a generator yields, or nothing. */
type Results<R> = Iterable<R> | undefined | void;

/** It is good for one call only. */
export interface ProcessContext<Declared> {
  readonly state: StatesOf<Declared>;
  /** The event time of the record or of the event-time timer, if there is one. */
  readonly timestamp: number | undefined;
  /** -Infinity before the first, and Infinity at the end of input. */
  readonly watermark: number;
  /** The clock. */
  readonly now: number;
  readonly subtask: number;
}

/** A key has at most one timer of a kind for each time, which is a `Date` or milliseconds since 1970. */
export interface TimerControl {
  set(time: number | Date): void;
  delete(time: number | Date): void;
}

export interface KeyedProcessContext<K, Declared> extends ProcessContext<Declared> {
  readonly key: K;
  /** `event` timers fire when the watermark reaches them, `processing` timers when the clock does. */
  readonly timers: { readonly event: TimerControl; readonly processing: TimerControl };
}

export interface Timer {
  readonly time: number;
  readonly kind: 'event' | 'processing';
}

export interface Processor<T, R, Declared> {
  readonly state?: Declared;
  onRecord(record: T, context: ProcessContext<Declared>): Results<R>;
}

export interface KeyedProcessor<T, K, R, Declared, TimerResult = R> {
  readonly state?: Declared;
  onRecord(record: T, context: KeyedProcessContext<K, Declared>): Results<R>;
  onTimer?(timer: Timer, context: KeyedProcessContext<K, Declared>): Results<TimerResult>;
}
