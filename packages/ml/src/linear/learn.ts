import { type DataStream, internalEntry } from '@millrace/api';
import { type OperatorFactory, requireCount, requireOptions, UsageError } from '@millrace/core';
import { requireStream } from '../dataflow/partitions.ts';
import { type Category, requireCategories } from '../features/fields.ts';
import { isScaler, oneHotSteps, type Recipe } from '../features/recipe.ts';
import type { LinearModel } from '../model.ts';
import { requireNumber } from '../options.ts';
import { OnlineLearner, type OnlineSpec, type Progress, requireSmall } from './online-learner.ts';
import type { LinearSpec } from './problem.ts';

export interface LearnOptions<Class extends Category = Category> {
  /** A fitted model of this pipeline to go on from. It supplies the scales, categories and classes. */
  readonly from?: LinearModel;
  /** Of a classifier with no `from`. Default `[false, true]`. */
  readonly classes?: readonly Class[];
  /** A model is emitted after each this many records. Default 100. */
  readonly batchSize?: number;
  /** After this many more records, a record counts half. By default none is forgotten. */
  readonly halfLife?: number;
}

const PROGRESS = '#progress';

export function learnLinear<T>(
  records: DataStream<T>,
  recipe: Recipe,
  linear: LinearSpec,
  options: LearnOptions,
): DataStream<LinearModel> {
  requireStream(records, 'learn');
  const spec = onlineSpec(recipe, linear, options);
  // State made for other features or another label then stops the restore.
  const kind = `${linear.algorithm} of ${JSON.stringify({ label: linear.label, classes: spec.classes, ...recipe })}`;
  return records.upstream.add({
    name: `Learn: ${linear.algorithm}`,
    work: { kind: 'operator', create: learning(spec) },
    state: () => ({ kind: 'online learning', entries: { [PROGRESS]: { ...internalEntry('list'), kind } } }),
    singleBecause: 'each update of a model starts from the one before',
    timestamps: 'none',
  });
}

function learning(spec: OnlineSpec): OperatorFactory {
  return ({ itemsOf, reject, wakeSoon }, output) => {
    const [restored] = itemsOf<Progress>(PROGRESS, (): Progress[] => (isStarted ? [learner.progress] : []));
    const learner: OnlineLearner = new OnlineLearner(spec, restored);
    let isStarted = restored !== undefined;
    const emit = (model: LinearModel): void => output.record(structuredClone(model), NaN);

    function start(): void {
      if (!isStarted && spec.from) emit(spec.from);
      isStarted = true;
    }

    wakeSoon();
    return {
      wake: start,
      record(record) {
        start();
        try {
          if (!learner.add(record)) return;
        } catch (error) {
          return reject(error, record);
        }
        emit(learner.learn());
      },
      finish() {
        start();
        if (learner.progress.pending.length > 0) emit(learner.learn());
      },
    };
  };
}

function onlineSpec(recipe: Recipe, linear: LinearSpec, options: LearnOptions): OnlineSpec {
  const isClassifier = linear.algorithm !== 'linearRegression';
  requireOptions(options, ['from', 'batchSize', 'halfLife', ...(isClassifier ? ['classes'] : [])], 'learn');
  const { from, batchSize = 100, halfLife = Infinity } = options;
  if (from !== undefined) requireFitting(from, recipe, linear);
  else requireNothingToFit(recipe);
  if (from && options.classes) throw new UsageError('learn takes its classes from the model, or from a list: not both');
  return {
    ...{ ...linear, recipe, from },
    classes: from?.classes ?? (isClassifier ? requireCategories(options.classes ?? [false, true], 'classes', 2) : []),
    batchSize: requireCount(batchSize, 'batchSize', 100_000),
    halfLife: requireNumber(halfLife, 'halfLife', 'a number of records, 1 or more', halfLife >= 1),
  };
}

function requireFitting(from: LinearModel, { fields, steps }: Recipe, { algorithm }: LinearSpec): void {
  if (from?.algorithm !== algorithm) throw new UsageError(`from must be a ${algorithm} model`);
  const stageKinds = { standardScaler: 'scale', minMaxScaler: 'scale', polynomial: 'products' };
  const wanted = [fields, steps.map((step) => (step.kind === 'oneHot' ? [step.field] : stageKinds[step.kind]))];
  const { encoding } = from;
  const had = [encoding.fields, encoding.stages.map((stage) => (stage.kind === 'oneHot' ? [stage.field] : stage.kind))];
  if (JSON.stringify(had) !== JSON.stringify(wanted))
    throw new UsageError('The model in `from` was fitted with other fields or steps than this pipeline has');
  requireSmall(encoding, from.classes);
}

function requireNothingToFit(recipe: Recipe): void {
  const scaler = recipe.steps.find(isScaler);
  const open = oneHotSteps(recipe).find(({ categories }) => !categories);
  if (!scaler && !open) return;
  const remedy = scaler
    ? `${scaler.kind}() needs all the data. Leave it out, since learning needs no scaling`
    : `oneHot('${open!.field}') needs all the data. List its categories`;
  throw new UsageError(`${remedy}, or start from a fitted model: learn(records, { from })`);
}
