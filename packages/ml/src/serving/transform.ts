import { type DataStream, internalEntry, isStream } from '@millrace/api';
import {
  copyValue,
  NO_SPLIT,
  NO_WATERMARK,
  type Operator,
  type OperatorContext,
  type OperatorFactory,
  type Output,
  toFailure,
  UsageError,
} from '@millrace/core';
import { requireStream } from '../dataflow/partitions.ts';
import type { Model, OutputOf } from '../model.ts';
import { type Predict, predictor, requireModel } from './predictor.ts';
import { WatchedModel } from './watched-model.ts';

export type Transformed<T, M> = { readonly record: T } & OutputOf<M>;

const [MODEL, WAITING] = ['#model', '#waiting'];
const MAX_WAITING = 100_000;

/** Gives each record with what the model makes of it. Of a stream of models or a watched file, the latest is used. */
export function transform<T, M extends Model<NoInfer<T>>>(
  records: DataStream<T>,
  model: DataStream<M> | WatchedModel<M> | M,
): DataStream<Transformed<T, M>> {
  requireStream(records, 'transform');
  const step = { name: 'transform', timestamps: 'first' } as const;
  if (model instanceof WatchedModel)
    return records.upstream.add({ ...step, work: { kind: 'operator', create: withFile(model) } });
  if (isStream(model)) {
    const entries = { [MODEL]: internalEntry('broadcast'), [WAITING]: internalEntry('list') };
    return records.upstream.add(
      { ...step, work: { kind: 'operator', create: withStream }, state: () => ({ kind: 'transform', entries }) },
      model.broadcast().upstream,
    );
  }
  const predict = predictor(model as Model<T, object>);
  return records.map((record) => ({ record, ...predict(record) }) as Transformed<T, M>).name(step.name);
}

function applying({ reject }: OperatorContext, output: Output, current: () => Predict): Operator['record'] {
  return (record, timestamp) => {
    let result: object;
    try {
      result = { record, ...current()(record) };
    } catch (error) {
      return reject(error, record);
    }
    output.record(result, timestamp);
  };
}

/** Each subtask reads the file itself, and so has a model before its first record. */
function withFile(file: WatchedModel<Model>): OperatorFactory {
  return (context, output) => {
    const { flow, wakeAt, wakeSoon, warn, subtask } = context;
    let version = file.version();
    let predict = predictor(file.load()) as Predict;

    function reload(): void {
      try {
        predict = predictor(file.load()) as Predict;
      } catch (error) {
        if (subtask === 0) warn(`${toFailure(error).message}. The job goes on with the model that it has`);
      }
    }

    wakeSoon();
    return {
      record: applying(context, output, () => predict),
      wake() {
        flow.split = NO_SPLIT;
        if (version !== (version = file.version())) reload();
        wakeAt(flow.now + file.every);
      },
    };
  };
}

/** Records that come before the first model wait for it, and hold the watermark back. */
const withStream: OperatorFactory = (context, output) => {
  const { flow, itemsOf, reject } = context;
  let model: Model | undefined = itemsOf<Model>(MODEL, () => (model ? [model] : []))[0];
  const waiting: [unknown, number][] = itemsOf(WAITING, () => waiting);
  let predict: Predict | undefined;
  let heldWatermark = NO_WATERMARK;
  const apply = applying(context, output, () => (predict ??= predictor(model!) as Predict));

  function* release(): Iterator<void> {
    for (const [record, timestamp] of waiting.splice(0)) {
      flow.split = NO_SPLIT;
      apply(record, timestamp);
      if (--flow.budget < 0 && flow.mustPause()) yield;
    }
    if (heldWatermark > NO_WATERMARK) output.watermark(heldWatermark);
  }

  return {
    restored: () => model && flow.drive(release()),
    record(record, timestamp) {
      if (model) return apply(record, timestamp);
      if (waiting.push([copyValue(record), timestamp]) > MAX_WAITING)
        throw new UsageError(
          `${MAX_WAITING} records have come, and no model. Give the stream of models one at its start`,
        );
    },
    secondRecord(next) {
      const isFirst = !model;
      try {
        [model, predict] = [requireModel(next as Model), undefined];
      } catch (error) {
        return reject(error, next);
      }
      if (isFirst) flow.drive(release());
    },
    watermark: (watermark) =>
      model ? flow.inOrder(() => output.watermark(watermark)) : void (heldWatermark = watermark),
    finish() {
      if (waiting.length > 0) throw new UsageError('The stream of models has ended without any');
    },
  };
};
