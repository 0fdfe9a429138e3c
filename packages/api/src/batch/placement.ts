// Records that one keyed step has divided need no second exchange for the same key.

import { hashKey, isInRange, type KeySelector, type OperatorFactory, UsageError } from '@millrace/core';
import { fieldOf, keySelector } from '../key-selector.ts';
import { type DraftStep, isHashed, soleProducer, type Step, type StepInput } from '../step.ts';
import type { OperatorWork } from './results.ts';

export type ParallelismOf = (step: Step) => number;

/** Keeps records where they are if their keys put them there. Tells whether any do. */
export function reusePartitioning(step: DraftStep, parallelismOf: ParallelismOf): boolean {
  const work = step.work as OperatorWork;
  const stays = (input: StepInput): boolean =>
    input.partitioning?.strategy === 'HASH' &&
    input.sideOutput === undefined &&
    step.inputs.filter(({ isSecond }) => !isSecond === !input.isSecond).length === 1 &&
    isSameKey(resultKeyOf(input.from), input.partitioning.keyOf) &&
    placerOf(input.from, parallelismOf(step), parallelismOf) !== undefined;
  const staying = work.kind === 'operator' ? step.inputs.filter(stays) : [];
  if (staying.length === 0) return false;
  for (const { from } of staying) {
    const placer = placerOf(from, parallelismOf(step), parallelismOf) as DraftStep;
    if (placer.partitionedWork)
      placer.work = { ...(placer.work as OperatorWork), choose: placer.partitionedWork.choose };
  }
  step.work = { ...work, create: staying.reduce(hashingItself, work.create) };
  step.isPlacedByKey = true;
  step.inputs = step.inputs.map((input) =>
    staying.includes(input) ? { ...input, partitioning: { strategy: 'FORWARD' } } : input,
  );
  return true;
}

function resultKeyOf(step: Step): KeySelector | undefined {
  if (step.resultKey !== undefined) return keySelector(step.resultKey);
  const producer = soleProducer(step);
  return step.work.kind === 'filter' && producer && !step.inputs[0].sideOutput ? resultKeyOf(producer) : undefined;
}

function isSameKey(a: KeySelector | undefined, b: KeySelector): boolean {
  return a !== undefined && (fieldOf(a) ?? a) === (fieldOf(b) ?? b);
}

/** The keyed step that has put the results of `step` where they are, if all on the way have this parallelism. */
function placerOf(step: Step, parallelism: number, parallelismOf: ParallelismOf): Step | undefined {
  if (parallelismOf(step) !== parallelism || step.feedback) return undefined;
  if (step.isPlacedByKey || isHashed(step.inputs[0])) return step;
  const producer = soleProducer(step);
  return producer && placerOf(producer, parallelism, parallelismOf);
}

/** With no exchange, nothing else hashes the keys. A record in the wrong subtask would give a wrong result. */
function hashingItself(create: OperatorFactory, { from, partitioning, isSecond }: StepInput): OperatorFactory {
  const { keyOf } = partitioning as { readonly keyOf: KeySelector };
  return (context, output) => {
    const { flow, keyGroups, reject } = context;
    const operator = create(context, output);
    const method = isSecond ? 'secondRecord' : 'record';
    const take = operator[method]!;
    const hashAndTake = (record: unknown, timestamp: number): void => {
      try {
        flow.keyHash = hashKey(keyOf(record));
        if (!isInRange(flow.keyHash, keyGroups)) {
          throw new UsageError(
            `"${from.name}" was taken to keep each record's key, but has changed one. Put rebalance().map((r) => r) after it`,
          );
        }
      } catch (error) {
        return reject(error, record);
      }
      take(record, timestamp);
    };
    return { ...operator, [method]: hashAndTake };
  };
}
