// `iterateBulk`: all the records go round together, and each round begins with the results of the one before.

import {
  type Loop,
  type OperatorFactory,
  requireCount,
  requireFunction,
  requireOptions,
  UsageError,
} from '@millrace/core';
import { LOOP_EXIT, type Step } from '../step.ts';
import type { DataStream } from '../streams.ts';
import { isStream, Upstream } from '../upstream.ts';

export interface RoundOptions {
  /** The loop ends after this many, if not before. */
  readonly maxRounds: number;
}

export interface Rounds {
  /** From 1. Read it inside the functions of the loop's steps. */
  readonly round: number;
}

export type BulkBody<T> = (
  current: DataStream<T>,
  loop: Rounds,
) => DataStream<T> | { readonly next: DataStream<T>; readonly continueWhile: DataStream<unknown> };

export function iterateBulk<T>(
  method: string,
  initial: Upstream,
  options: RoundOptions,
  body: BulkBody<T>,
): DataStream<T> {
  requireOptions(options, ['maxRounds'], method);
  requireCount(options.maxRounds, 'maxRounds', Number.MAX_SAFE_INTEGER);
  requireFunction(body, method);
  const loop: Loop = { hasRounds: true, round: 1 };
  const spec = { maxRounds: options.maxRounds, hasCriterion: false };
  const current = initial.add<T>({
    ...{ name: method, timestamps: 'none', needsBatch: true, sideOutputs: [LOOP_EXIT], loop },
    work: { kind: 'operator', create: roundsHead(spec) },
  });
  const head = current.upstream.step!;
  const result = body(current, loop);
  const { next, continueWhile } = isStream(result) ? { next: result, continueWhile: undefined } : (result ?? {});
  spec.hasCriterion = !isStream(result);
  if (!isStream(next) || (spec.hasCriterion && !isStream(continueWhile)))
    throw new UsageError(`${method}'s function must return a stream, or two: { next, continueWhile }`);
  const criterion = continueWhile ? whetherAny(continueWhile.upstream).inputs : [];
  initial.scope.steps.closeLoop(head, [
    ...next.upstream.inputs,
    ...criterion.map((input) => ({ ...input, isSecond: true })),
  ]);
  return exitOf(initial, head);
}

/** What a step of a loop emits once the loop has ended. */
export function exitOf<T>({ scope }: Upstream, from: Step): DataStream<T> {
  return scope.streamOf(from, LOOP_EXIT);
}

/** Each subtask of the head gets a record in every round in which `stream` has any. */
function whetherAny(stream: Upstream): Upstream {
  const create: OperatorFactory = (_, output) => {
    let hasAny = false;
    return {
      record: () => void (hasAny = true),
      finish() {
        if (hasAny) output.record(true, NaN);
        hasAny = false;
      },
    };
  };
  const work = { kind: 'operator', create, onlyReads: true } as const;
  const any = stream.add({ name: 'continueWhile', work, timestamps: 'none', needsBatch: true });
  return any.upstream.partitioned({ strategy: 'BROADCAST' });
}

/** It hears whether the loop goes on, through its second input, before it gets the records. */
function roundsHead(spec: RoundOptions & { readonly hasCriterion: boolean }): OperatorFactory {
  return ({ sideOutput, subtask, warn }, output) => {
    const exit = sideOutput(LOOP_EXIT) ?? (() => {});
    let roundsDone = 0;
    let isWanted = true;
    const endsLoop = (): boolean => !isWanted || roundsDone === spec.maxRounds;
    return {
      record: (record) => (endsLoop() ? exit(record, NaN) : output.record(record, NaN)),
      secondRecord: () => void (isWanted = true),
      endsLoop,
      finish() {
        roundsDone++;
        isWanted = !spec.hasCriterion;
      },
      loopEnded() {
        if (isWanted && spec.hasCriterion && subtask === 0)
          warn(`The loop ended at maxRounds, ${spec.maxRounds}, with work left to do`);
      },
    };
  };
}
