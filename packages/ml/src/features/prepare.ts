// Fits a pipeline's transformers, with one pass for each scaler.

import type { DataStream } from '@millrace/api';
import { tooLarge } from '../numerics.ts';
import { type Block, toBlocks } from './blocks.ts';
import { type Encoding, type Scaling, withStage } from './encoding.ts';
import { mergeMoments, type Moments, summingMoments } from './moments.ts';
import { isScaler, type Label, type Recipe, type ScalerStep, withStep } from './recipe.ts';
import { rowPass } from './row-pass.ts';
import { type Survey, survey } from './survey.ts';

export interface Prepared {
  readonly blocks: DataStream<Block>;
  /** One record, with the finished encoding. */
  readonly surveyed: DataStream<Survey>;
}

export function prepare<T>(records: DataStream<T>, recipe: Recipe, label?: Label): Prepared {
  const blocks = toBlocks(records, recipe, label);
  let surveyed = survey(blocks, recipe, label);
  for (const step of recipe.steps) {
    if (isScaler(step)) {
      surveyed = withMoments({ blocks, surveyed }, step.kind, (moments, soFar) => ({
        ...soFar,
        encoding: withStage(soFar.encoding, scalingOf(step, moments)),
      }));
    } else {
      const foundIn = ({ categories }: Survey): Survey['classes'] =>
        step.kind === 'oneHot' ? categories.get(step.field)! : [];
      surveyed = surveyed
        .map((soFar) => ({ ...soFar, encoding: withStep(soFar.encoding, step, foundIn(soFar)) }))
        .name(step.kind)
        .setParallelism(1);
    }
  }
  return { blocks, surveyed };
}

export function withMoments<R>(
  { blocks, surveyed }: Prepared,
  name: string,
  conclude: (moments: Moments, survey: Survey) => R,
): DataStream<R> {
  return rowPass<Survey, Moments, R>(blocks, surveyed, {
    name,
    start: ({ encoding }) => summingMoments(encoding.names.length, (features: Float64Array) => features),
    merge: mergeMoments,
    conclude: (moments, soFar) => conclude(requireFinite(moments, soFar.encoding), soFar),
  });
}

function requireFinite(moments: Moments, { names }: Encoding): Moments {
  const at = moments.squares.findIndex((sum) => !Number.isFinite(sum));
  if (at >= 0) throw tooLarge(`The values of "${names[at]}"`);
  return moments;
}

/** A feature that never varies becomes 0. */
function scalingOf({ kind }: ScalerStep, { count, means, squares, least, greatest }: Moments): Scaling {
  const isStandard = kind === 'standardScaler';
  const spreadOf = (i: number): number => (isStandard ? Math.sqrt(squares[i] / count) : greatest[i] - least[i]);
  const offsets = Array.from(isStandard ? means : least);
  return { kind: 'scale', offsets, scales: offsets.map((_, i) => spreadOf(i) || 1) };
}
