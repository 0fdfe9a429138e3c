// `iterate`: records return to the head of the loop one by one, as they are ready.

import {
  END_OF_TIME,
  hashKey,
  isInRange,
  type KeyGroupRange,
  NO_SPLIT,
  type OperatorFactory,
  requireFunction,
  UsageError,
} from '@millrace/core';
import { internalEntry } from '../state/versioning.ts';
import type { StepInput } from '../step.ts';
import type { DataStream } from '../streams.ts';
import { isStream, type Upstream } from '../upstream.ts';

export type FeedbackBody<T, R> = (input: DataStream<T>) => {
  readonly feedback: DataStream<T>;
  readonly output: DataStream<R>;
};

const HELD = '#held';
const CHUNK_RECORDS = 256;

interface Chunk {
  readonly records: unknown[];
  readonly timestamps: number[];
}

export function iterate<T, R>(initial: Upstream, body: FeedbackBody<T, R>): DataStream<R> {
  requireFunction(body, 'iterate');
  const input = initial.add<T>({
    ...{ name: 'iterate', timestamps: 'keeps', endsChain: true, loop: { hasRounds: false, round: 1 } },
    work: { kind: 'operator', create: feedbackHead, mergesLanes: true },
    state: () => ({ kind: 'iteration', entries: { [HELD]: internalEntry('panes') }, expires: true }),
  });
  const { feedback, output } = body(input) ?? {};
  if (!isStream(feedback) || !isStream(output))
    throw new UsageError("iterate's function must return two streams: { feedback, output }");
  if (initial.hasTimestamps && !feedback.upstream.hasTimestamps)
    throw new UsageError('The records of this loop have event time, but those that it feeds back have none');
  initial.scope.steps.closeLoop(input.upstream.step!, feedback.upstream.inputs.map(toEveryHead));
  return output;
}

/** The heads agree on when the loop has ended only if each hears from every subtask that feeds back. */
function toEveryHead(input: StepInput): StepInput {
  const isPointwise = ['FORWARD', 'RESCALE', undefined].includes(input.partitioning?.strategy);
  return { ...input, isSecond: true, partitioning: isPointwise ? { strategy: 'REBALANCE' } : input.partitioning };
}

/** While a barrier goes round the loop, what returns ahead of it is held as state, and so is in its checkpoint. */
const feedbackHead: OperatorFactory = ({ flow, state, keyGroups, reject }, output) => {
  const held = state.panes<Chunk>(HELD);
  const key = keyWithin(keyGroups);
  let phase: 'open' | 'holding' | 'ended' = 'open';
  let chunk: Chunk = { records: [], timestamps: [] };
  let chunkCount = 0;

  function storeChunk(): void {
    if (chunk.records.length === 0) return;
    held.insert(key, hashKey(key), chunkCount++, chunk);
    chunk = { records: [], timestamps: [] };
  }

  function* release(): Iterator<void> {
    for (let pane; (pane = held.paneFrom(0)) < Infinity;) {
      const { records, timestamps } = held.takeFrom(pane).value;
      for (let i = 0; i < records.length; i++) {
        flow.split = NO_SPLIT;
        output.record(records[i], timestamps[i]);
        if (--flow.budget < 0 && flow.mustPause()) yield;
      }
    }
  }

  return {
    record: output.record,
    secondRecord(record, timestamp) {
      if (phase === 'open') return output.record(record, timestamp);
      if (phase === 'ended') return reject(new Error(TOO_LATE), record);
      chunk.timestamps.push(timestamp);
      if (chunk.records.push(record) === CHUNK_RECORDS) storeChunk();
    },
    // Time goes on for as long as records go round.
    watermark: (watermark) => void (watermark < END_OF_TIME && output.watermark(watermark)),
    endBatch: storeChunk,
    restored: () => flow.drive(release()),
    holdFeedback(isHeld) {
      phase = isHeld ? 'holding' : 'open';
      if (!isHeld) flow.drive(release());
    },
    loopEnded: () => void (phase = 'ended'),
  };
};

const TOO_LATE = 'A record came back after the loop had ended: a step in the loop emits only when its input ends';

/** A key that this subtask owns, so that any restore gives its entries to exactly one. */
function keyWithin(keyGroups: KeyGroupRange): number {
  let key = 0;
  while (!isInRange(hashKey(key), keyGroups)) key++;
  return key;
}
