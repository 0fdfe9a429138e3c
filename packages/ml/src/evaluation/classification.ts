import type { DataStream } from '@millrace/api';
import { UsageError } from '@millrace/core';
import { declareOn } from '../dataflow/partitions.ts';
import { pass } from '../dataflow/pass.ts';
import { type Category, categoryOf, compareCategories, type Field, fieldOf } from '../features/fields.ts';
import { MAX_CLASSES } from '../features/survey.ts';
import { requireField } from '../options.ts';

/** A share of nothing counts as 0. */
interface ClassMetrics<Class> {
  readonly class: Class;
  /** How many records truly have it. */
  readonly count: number;
  readonly precision: number;
  readonly recall: number;
  readonly f1: number;
}

export interface ClassificationMetrics<Class> {
  readonly count: number;
  readonly accuracy: number;
  /** Those that occur as a label or as a prediction, sorted. */
  readonly classes: readonly ClassMetrics<Class>[];
  /** A row for each true class, and a column for each predicted one. */
  readonly confusion: readonly (readonly number[])[];
}

/** By true class, then by predicted class. Each class has a row. */
type Counts = Map<Category, Map<Category, number>>;

/** Of the results of `transform`, in batch mode. The stream has one record. */
export function classificationMetrics<
  L extends Field,
  T extends { prediction: Category; record: Readonly<Record<L, Category>> },
>(predictions: DataStream<T>, label: L): DataStream<ClassificationMetrics<T['record'][L]>> {
  const field = requireField(label, 'The label');
  return declareOn(predictions, 'classificationMetrics', () =>
    pass<T, Counts, ClassificationMetrics<T['record'][L]>>(predictions, undefined, {
      name: 'classificationMetrics',
      start() {
        const counts: Counts = new Map();
        return {
          add: (result) =>
            tally(counts, categoryOf(fieldOf(result, 'record'), field), categoryOf(result, 'prediction'), 1),
          total: () => counts,
        };
      },
      merge(into, other) {
        for (const [actual, row] of other) for (const [predicted, count] of row) tally(into, actual, predicted, count);
        return into;
      },
      conclude: (counts) => metricsOf(counts) as ClassificationMetrics<T['record'][L]>,
    }),
  );
}

function tally(counts: Counts, actual: Category, predicted: Category, count: number): void {
  if (!counts.has(actual)) counts.set(actual, new Map());
  if (!counts.has(predicted)) counts.set(predicted, new Map());
  if (counts.size > MAX_CLASSES)
    throw new UsageError(`There are more than ${MAX_CLASSES} classes. For quantities, use regressionMetrics()`);
  const row = counts.get(actual)!;
  row.set(predicted, (row.get(predicted) ?? 0) + count);
}

function metricsOf(counts: Counts): ClassificationMetrics<Category> {
  const sum = (values: number[]): number => values.reduce((a, b) => a + b);
  const sorted = [...counts.keys()].sort(compareCategories);
  const confusion = sorted.map((actual) => sorted.map((predicted) => counts.get(actual)!.get(predicted) ?? 0));
  const classes = sorted.map((one, at) => {
    const [right, count, predicted] = [confusion[at][at], sum(confusion[at]), sum(confusion.map((row) => row[at]))];
    const [precision, recall] = [right / (predicted || 1), right / (count || 1)];
    return { class: one, count, precision, recall, f1: (2 * right) / (count + predicted) };
  });
  const count = sum(confusion.map(sum));
  return { count, accuracy: sum(confusion.map((row, at) => row[at])) / count, classes, confusion };
}
