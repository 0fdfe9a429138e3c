import type { Category } from '../features/fields.ts';
import type { Classification, NeighboursModel, Regression } from '../model.ts';
import { indexOfGreatest } from '../numerics.ts';
import { PointTree } from './tree.ts';

export function neighboursPredictor(
  model: NeighboursModel,
): (features: Float64Array) => Regression | Classification<Category> {
  const { k, classes, targets } = model;
  const tree = new PointTree(Float64Array.from(model.points), model.encoding.names.length, k);
  return (features) => {
    const neighbours = tree.nearest(features);
    if (classes.length === 0) return { prediction: neighbours.reduce((sum, at) => sum + targets[at], 0) / k };
    const votes = classes.map(() => 0);
    for (const at of neighbours) votes[targets[at]]++;
    return { prediction: classes[indexOfGreatest(votes)], probabilities: votes.map((count) => count / k) };
  };
}
