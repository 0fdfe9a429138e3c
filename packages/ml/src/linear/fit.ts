import type { DataStream } from '@millrace/api';
import { UsageError } from '@millrace/core';
import { untilDone } from '../dataflow/pass.ts';
import { positionsOf } from '../features/fields.ts';
import { prepare, withMoments } from '../features/prepare.ts';
import type { Label, Recipe } from '../features/recipe.ts';
import { rowPass } from '../features/row-pass.ts';
import type { LinearModel } from '../model.ts';
import { bestWeights, descend, type Descent, descentFrom } from './descent.ts';
import { type Evaluation, Evaluator, mergeEvaluations } from './evaluator.ts';
import { scoreCountOf } from './losses.ts';
import { constantWeights, type LinearSpec, modelOf, type Problem, problemOf } from './problem.ts';

const MAX_WEIGHTS = 200_000;

interface Training extends Problem, Descent {
  readonly count: number;
}

export function labelOf({ algorithm, label }: LinearSpec): Label {
  return { field: label, isClass: algorithm !== 'linearRegression' };
}

export function fitLinear<T>(
  records: DataStream<T>,
  recipe: Recipe,
  spec: LinearSpec,
  maxRounds: number,
): DataStream<LinearModel> {
  const label = labelOf(spec);
  const prepared = prepare(records, recipe, label);
  const first = withMoments(prepared, 'Measure features', (moments, survey): Training => {
    const [width, classCount] = [moments.means.length, survey.classes.length];
    if (scoreCountOf(classCount) * width > MAX_WEIGHTS)
      throw new UsageError(`${width} features for ${classCount} classes are more than ${MAX_WEIGHTS} coefficients`);
    const problem = problemOf(spec, survey, moments);
    return { ...problem, ...descentFrom(constantWeights(problem, survey.meanLabel)), count: survey.count };
  });
  const last = untilDone(first, maxRounds, (current) =>
    rowPass<Training, Evaluation, Training>(prepared.blocks, current, {
      name: spec.algorithm,
      start(training) {
        const evaluator = new Evaluator(training, training.weights);
        const positions = positionsOf(training.classes);
        return {
          add: (features, { labels }, row) =>
            evaluator.add(features, label.isClass ? positions.get(labels[row])! : (labels[row] as number)),
          total: () => evaluator.total,
        };
      },
      merge: mergeEvaluations,
      conclude: (total, training) => ({ ...training, ...descend(training, penalised(total, training)) }),
    }),
  );
  return last.map((training) => modelOf(training, bestWeights(training), training.count)).name('Model');
}

function penalised(total: Evaluation, { weights, penalties }: Training): Evaluation {
  penalties.forEach((penalty, i) => {
    total.value += (penalty * weights[i] ** 2) / 2;
    total.gradient[i] += penalty * weights[i];
    total.curvature[i * total.blockSize + (i % total.blockSize)] += penalty;
  });
  return total;
}
