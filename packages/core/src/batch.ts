// What operators see of batch mode, where a step starts only once all its input is stored.

import type { KeyedState, StateTable } from './state.ts';

export type Side = 'first' | 'second';

/** Encoded bytes. Undefined for an input that is not stored: one from the step's own chain, or from within a loop. */
export type InputSizes = Readonly<Record<Side, number | undefined>>;

/** What a step's choice goes by. */
export interface SizesSeen {
  /** Of all its subtasks together. */
  readonly inputs: InputSizes;
  /** By subtask, as the partitioning has divided them. */
  readonly shares: readonly InputSizes[];
  /** What each subtask may use. */
  readonly memoryBytes: number;
}

/** How a step runs, chosen when its stage begins. Plain data. */
export interface BatchChoice {
  /** For people too, as in "broadcast hash join". */
  readonly strategy: string;
  /** The input that is read to its end before the other. Default the second. */
  readonly readsFirst?: Side;
  /** A stored input that every subtask reads whole. The other one is then not divided by key. */
  readonly broadcasts?: Side;
}

/** It has no name in any folder, so nothing is left of it however the job ends. */
export interface SpillFile {
  readonly length: number;
  append(bytes: Uint8Array): void;
  /** Fills `target` from `offset` on, as far as the file goes. Gives the number of bytes. */
  read(target: Uint8Array, offset: number): number;
  close(): void;
}

/** Keyed state that is in no checkpoint. */
export interface PassingState extends KeyedState {
  memoryBytes(): number;
  close(): void;
}

/** A table in memory, whose rows are numbered from 0 in the order that they were inserted, unless some are removed. */
export interface RowTable<V> extends StateTable<V> {
  readonly size: number;
  /** By row. */
  readonly keys: readonly unknown[];
  readonly hashes: Int32Array;
  memoryBytes(): number;
  clear(): void;
}

export interface BatchContext {
  /** This subtask's part of the job's budget, for a step that `usesMemory`. */
  readonly memoryBytes: number;
  /** What this subtask is about to read. */
  readonly inputs: InputSizes;
  readonly choice: BatchChoice | undefined;
  /** In a loop, whether an input is the same in every round. */
  readonly isConstant: Readonly<Record<Side, boolean>>;
  /** What these two open is closed with the subtask, if not before. */
  openSpillFile(): SpillFile;
  openState(): PassingState;
  readonly openTable: () => RowTable<unknown>;
}

/** The steps of one iteration share one. */
export interface Loop {
  /** If not, records return one by one, as they are ready. */
  readonly hasRounds: boolean;
  /** From 1: the round of the subtask whose turn it is. */
  round: number;
}
