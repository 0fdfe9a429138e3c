import type { DataStream } from '@millrace/api';
import { requireFunction, UsageError } from '@millrace/core';
import { declareOn } from '../dataflow/partitions.ts';
import { show } from '../features/fields.ts';

interface Tally {
  readonly score: number;
  readonly positives: number;
  readonly negatives: number;
}

/**
 * The chance that a positive record scores above a negative one, in batch mode. `judge` tells whether a record is
 * truly positive, and its score. The stream has one number.
 */
export function areaUnderRoc<T>(
  predictions: DataStream<T>,
  judge: (result: T) => readonly [isPositive: boolean, score: number],
): DataStream<number> {
  requireFunction(judge, 'areaUnderRoc');
  return declareOn(predictions, 'areaUnderRoc', () =>
    predictions
      .map((result) => tallyOf(judge(result)))
      .groupBy('score')
      .reduce((a, b) => ({
        score: a.score,
        positives: a.positives + b.positives,
        negatives: a.negatives + b.negatives,
      }))
      .groupAll()
      .sortGroup('score')
      .reduceGroup((tallies) => [areaOf(tallies)])
      .name('areaUnderRoc'),
  );
}

function tallyOf(judgement: readonly [boolean, number]): Tally {
  if (typeof judgement?.[0] !== 'boolean' || !Number.isFinite(judgement[1]))
    throw new Error(`areaUnderRoc's function must return a boolean and a finite number, not ${show(judgement)}`);
  return { score: judgement[1], positives: Number(judgement[0]), negatives: Number(!judgement[0]) };
}

/** From the lowest score up. A tie counts half. */
function areaOf(tallies: Iterable<Tally>): number {
  let [positives, negatives, pairsInOrder] = [0, 0, 0];
  for (const tally of tallies) {
    pairsInOrder += tally.positives * (negatives + tally.negatives / 2);
    positives += tally.positives;
    negatives += tally.negatives;
  }
  if (positives === 0 || negatives === 0) throw new UsageError('areaUnderRoc needs both positive and negative records');
  return pairsInOrder / (positives * negatives);
}
