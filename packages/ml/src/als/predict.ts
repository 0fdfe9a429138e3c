import { requireCount, UsageError } from '@millrace/core';
import { type Category, categoryOf, positionsOf } from '../features/fields.ts';
import type { AlsModel, Recommendation } from '../model.ts';
import { dot } from '../numerics.ts';

export interface Suggestion {
  readonly item: Category;
  readonly prediction: number;
}

export function alsPredictor(model: AlsModel): (record: unknown) => Recommendation {
  const [users, items] = [positionsOf(model.users.ids), positionsOf(model.items.ids)];
  return (record) => {
    const user = users.get(categoryOf(record, model.users.field));
    const item = items.get(categoryOf(record, model.items.field));
    return { prediction: ratingOf(model, user, item), isKnown: user !== undefined && item !== undefined };
  };
}

/** A function that gives a user's `count` best items, the best first. An unknown user gets the best rated. */
export function recommender(
  model: AlsModel,
): (user: Category, count: number, except?: Iterable<Category>) => Suggestion[] {
  if (model?.algorithm !== 'als') throw new UsageError('recommender takes a model of als()');
  const users = positionsOf(model.users.ids);
  return (id, count, except = []) => {
    requireCount(count, 'The number of items', Number.MAX_SAFE_INTEGER);
    const [user, leftOut] = [users.get(id), new Set(except)];
    const best: Suggestion[] = [];
    model.items.ids.forEach((item, at) => {
      const prediction = ratingOf(model, user, at);
      if ((best.length === count && prediction <= best[count - 1].prediction) || leftOut.has(item)) return;
      best.splice(best.findLastIndex((other) => other.prediction >= prediction) + 1, 0, { item, prediction });
      if (best.length > count) best.pop();
    });
    return best;
  };
}

function ratingOf({ mean, scale, users, items }: AlsModel, user: number | undefined, item: number | undefined): number {
  const biases = (user === undefined ? 0 : users.biases[user]) + (item === undefined ? 0 : items.biases[item]);
  const affinity = user === undefined || item === undefined ? 0 : dot(users.vectors[user], items.vectors[item]);
  return mean + scale * (biases + affinity);
}
