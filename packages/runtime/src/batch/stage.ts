// A stage is what runs at one time in batch mode: one vertex, or all those of a loop.

import type { BatchChoice, InputSizes, Side } from '@millrace/core';
import { peersOf } from '../exchange/channels.ts';
import type { Exchange, Topology, Vertex } from '../topology.ts';
import { inputsOf } from '../vertex-inputs.ts';
import { bytesIn, type Stretches } from './stored-pipes.ts';

/** What one producer has written to a blocking exchange. */
export interface StoredOutput {
  /** Of a file that the coordinator has opened. */
  readonly descriptor: number;
  /** By consumer. */
  readonly channels: Stretches[];
}

/** By exchange, then by producer. */
export type StoredExchanges = ReadonlyMap<number, readonly StoredOutput[]>;

export interface StageSetup {
  /** Those that it reads, and the empty ones that it writes. */
  readonly stored: StoredExchanges;
  /** By vertex. */
  readonly choices: ReadonlyMap<number, BatchChoice>;
  /** For each step that uses memory, in each subtask. */
  readonly memoryBytes: number;
}

export interface StoredChannel {
  readonly descriptor: number;
  readonly stretches: Stretches;
}

export function sideOf({ isSecond }: Pick<Exchange, 'isSecond'>): Side {
  return isSecond ? 'second' : 'first';
}

/** What a subtask reads of a blocking exchange. */
export function storedChannels(
  exchange: Exchange,
  stored: StoredExchanges,
  subtask: number,
  choice?: BatchChoice,
): StoredChannel[] {
  const outputs = stored.get(exchange.index)!;
  const allOf = (producer: number): StoredChannel[] =>
    outputs[producer].channels.map((stretches) => ({ descriptor: outputs[producer].descriptor, stretches }));
  // One that stays where it is has written to one channel only.
  const writtenBy = (producer: number): StoredChannel[] =>
    allOf(producer).filter(({ stretches }) => stretches.length > 0);
  if (choice?.broadcasts === sideOf(exchange)) return outputs.flatMap((_, producer) => writtenBy(producer));
  // Keys no longer matter, and a producer's output is even where one key has most of the records.
  if (choice?.broadcasts && outputs.length === exchange.consumer.parallelism) return writtenBy(subtask);
  return peersOf(exchange, subtask, 'producer').map((producer) => allOf(producer)[subtask]);
}

export function inputSizes(
  topology: Topology,
  vertex: Vertex,
  stored: StoredExchanges,
  subtasks: readonly number[],
  choice?: BatchChoice,
): InputSizes {
  const sizeOf = (side: Side): number | undefined => {
    const inputs = inputsOf(topology, vertex).filter((exchange) => sideOf(exchange) === side);
    if (inputs.length === 0 || inputs.some(({ kind }) => kind !== 'blocking')) return undefined;
    const channels = inputs.flatMap((input) => subtasks.flatMap((one) => storedChannels(input, stored, one, choice)));
    return channels.reduce((sum, { stretches }) => sum + bytesIn(stretches), 0);
  };
  return { first: sizeOf('first'), second: sizeOf('second') };
}
