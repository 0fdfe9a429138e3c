import type { DataStream } from '@millrace/api';
import { declareOn } from '../dataflow/partitions.ts';
import { pass } from '../dataflow/pass.ts';
import { type Field, fieldOf, numberOf } from '../features/fields.ts';
import { mergeMoments, type Moments, summingMoments } from '../features/moments.ts';
import type { Regression } from '../model.ts';
import { requireField } from '../options.ts';

export interface RegressionMetrics {
  readonly count: number;
  readonly meanAbsoluteError: number;
  readonly rootMeanSquaredError: number;
  /** The share of the label's variance that is explained. If the label never varies, 1 for no error and else 0. */
  readonly r2: number;
}

/** Of the results of `transform`, in batch mode. The stream has one record. */
export function regressionMetrics<L extends Field, T extends Regression & { record: Readonly<Record<L, number>> }>(
  predictions: DataStream<T>,
  label: L,
): DataStream<RegressionMetrics> {
  const field = requireField(label, 'The label');
  return declareOn(predictions, 'regressionMetrics', () =>
    pass<T, Moments, RegressionMetrics>(predictions, undefined, {
      name: 'regressionMetrics',
      start: () =>
        summingMoments(3, (result) => {
          const actual = numberOf(fieldOf(result, 'record'), field);
          const error = numberOf(result, 'prediction') - actual;
          return [actual, Math.abs(error), error * error];
        }),
      merge: mergeMoments,
      conclude: ({ count, means: [, meanAbsoluteError, meanSquare], squares: [spread] }) => ({
        ...{ count, meanAbsoluteError, rootMeanSquaredError: Math.sqrt(meanSquare) },
        r2: spread > 0 ? 1 - (meanSquare * count) / spread : Number(meanSquare === 0),
      }),
    }),
  );
}
