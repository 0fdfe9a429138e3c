import type { DataStream } from '@millrace/api';
import { UsageError } from '@millrace/core';
import { hashOfRow } from '../features/blocks.ts';
import { positionsOf } from '../features/fields.ts';
import { prepare } from '../features/prepare.ts';
import type { Label, Recipe } from '../features/recipe.ts';
import { rowPass } from '../features/row-pass.ts';
import type { Survey } from '../features/survey.ts';
import type { NeighboursModel } from '../model.ts';

/** The model is the data, and every subtask that predicts holds it. */
const MAX_VALUES = 10_000_000;

/** Of the same records, in the same order. */
interface Gathered {
  readonly hashes: number[];
  readonly targets: number[];
  readonly points: number[];
}

export function fitNeighbours<T>(
  records: DataStream<T>,
  recipe: Recipe,
  label: Label,
  k: number,
): DataStream<NeighboursModel> {
  const { blocks, surveyed } = prepare(records, recipe, label);
  const algorithm = label.isClass ? 'nearestNeighbours' : 'nearestNeighboursRegression';
  return rowPass<Survey, Gathered, NeighboursModel>(blocks, surveyed, {
    name: algorithm,
    start({ classes, count, encoding: { names } }) {
      if (count < k) throw new UsageError(`${algorithm} cannot find ${k} neighbours among ${count} records`);
      if (count * (names.length + 1) > MAX_VALUES) {
        throw new UsageError(
          `${algorithm} keeps up to ${MAX_VALUES} features and labels, and these ${count} records have ` +
            `${count * (names.length + 1)}. Fit it to a share of them, from trainTestSplit()`,
        );
      }
      const positions = positionsOf(classes);
      const gathered: Gathered = { hashes: [], targets: [], points: [] };
      return {
        add(features, block, row) {
          gathered.hashes.push(hashOfRow(block, row));
          gathered.targets.push(label.isClass ? positions.get(block.labels[row])! : (block.labels[row] as number));
          for (let i = 0; i < features.length; i++) gathered.points.push(features[i]);
        },
        total: () => gathered,
      };
    },
    merge: (a, b) => ({
      hashes: a.hashes.concat(b.hashes),
      targets: a.targets.concat(b.targets),
      points: a.points.concat(b.points),
    }),
    conclude({ hashes, targets, points }, { encoding, count, classes }) {
      const width = encoding.names.length;
      // Ties go to the first, so the order must not be that of arrival.
      const order = hashes
        .map((_, at) => at)
        .sort((a, b) => hashes[a] - hashes[b] || targets[a] - targets[b] || points[a * width] - points[b * width]);
      return {
        ...{ algorithm, encoding, count, k, classes },
        targets: order.map((at) => targets[at]),
        points: points.map((_, at) => points[order[Math.floor(at / width)] * width + (at % width)]),
      };
    },
  });
}
