// Alternating least squares. The ratings stay on disk, grouped once by user and once by item, and the factors go round.

import type { DataStream } from '@millrace/api';
import { requireCount, requireOptions, UsageError } from '@millrace/core';
import { declareOn } from '../dataflow/partitions.ts';
import { pass } from '../dataflow/pass.ts';
import { type Category, categoryOf, compareCategories, type Field, numberOf } from '../features/fields.ts';
import { mergeMoments, type Moments, summingMoments } from '../features/moments.ts';
import type { AlsModel, Factors } from '../model.ts';
import { tooLarge } from '../numerics.ts';
import { MAX_ROUNDS, requireField, requireNumber, requireSeed } from '../options.ts';
import { bestValues, type Factor, randomValues, type Rated } from './factors.ts';

export interface AlsOptions<User = Field, Item = Field, Rating = Field> {
  /** These three name fields. */
  readonly user: User;
  readonly item: Item;
  readonly rating: Rating;
  /** The length of each vector. Default 10. */
  readonly rank?: number;
  /** For each rating, on ratings scaled to a standard deviation of 1. Default 0.1. */
  readonly regularization?: number;
  /** Default 15. */
  readonly rounds?: number;
  /** Default 0. */
  readonly seed?: number;
}

type Spec = Required<AlsOptions<string, string, string>>;
type Scaling = Pick<AlsModel, 'mean' | 'scale'>;
type Pair<User extends Field, Item extends Field> = Readonly<Record<User | Item, Category>>;

interface Entry {
  readonly user: Category;
  readonly item: Category;
  readonly rating: number;
}

/** Learns to predict the rating that a user gives an item. */
export function als<User extends Field, Item extends Field, Rating extends Field>(
  options: AlsOptions<User, Item, Rating>,
): {
  fit<T extends Pair<User, Item> & Readonly<Record<Rating, number>>>(
    records: DataStream<T>,
  ): DataStream<AlsModel<Pair<User, Item>>>;
} {
  const spec = specOf(options);
  return { fit: (records) => declareOn(records, 'fit', () => fitAls(records, spec) as never) };
}

function specOf(options: AlsOptions): Spec {
  requireOptions(options, ['user', 'item', 'rating', 'rank', 'regularization', 'rounds', 'seed'], 'als');
  const { rank = 10, regularization: penalty = 0.1, rounds = 15 } = options;
  const [user, item, rating] = (['user', 'item', 'rating'] as const).map((name) => requireField(options[name], name));
  if (new Set([user, item, rating]).size < 3) throw new UsageError('user, item and rating must be different fields');
  return {
    ...{ user, item, rating, seed: requireSeed(options.seed) },
    rank: requireCount(rank, 'rank', 500),
    regularization: requireNumber(
      penalty,
      'regularization',
      'a finite number above 0',
      penalty > 0 && penalty < Infinity,
    ),
    rounds: requireCount(rounds, 'rounds', MAX_ROUNDS),
  };
}

function fitAls<T>(records: DataStream<T>, spec: Spec): DataStream<AlsModel> {
  const { user, item, rating, rank, regularization, rounds, seed } = spec;
  const entries = records
    .map((one): Entry => ({ user: categoryOf(one, user), item: categoryOf(one, item), rating: numberOf(one, rating) }))
    .name('Read ratings');
  const scaling = scalingOf(entries, rating);
  const scaled = entries
    .withBroadcast(scaling)
    .map((entry, [{ mean, scale }]) => ({ ...entry, rating: (entry.rating - mean) / scale }))
    .name('Scale ratings');
  const [byUser, byItem] = [groupRatings(scaled, 'user', 'item'), groupRatings(scaled, 'item', 'user')];

  const solve = (rated: DataStream<Rated>, others: DataStream<Factor>, isUser: boolean): DataStream<Factor> =>
    rated
      .withBroadcast(others, (all) => new Map(all.map(({ id, values }) => [id, values])))
      .map((one, valuesOf) => ({ isUser, id: one.id, values: bestValues(one, valuesOf, rank, regularization) }))
      .name(isUser ? 'Solve users' : 'Solve items');

  const factors = byItem
    .map(({ id }): Factor => ({ isUser: false, id, values: randomValues(id, rank, seed) }))
    .name('First factors')
    .iterateBulk({ maxRounds: rounds }, (current) => {
      const users = solve(byUser, current.filter(({ isUser }) => !isUser).name('Items'), true);
      return users.union(solve(byItem, users, false));
    });
  return pass<Factor, Factor[], AlsModel, Scaling>(factors, scaling, {
    name: 'Model',
    start() {
      const all: Factor[] = [];
      return { add: (factor) => void all.push(factor), total: () => all };
    },
    merge: (a, b) => a.concat(b),
    conclude: (all, { mean, scale }) => ({
      ...{ algorithm: 'als', mean, scale },
      ...{ users: sideOf(all, user, true), items: sideOf(all, item, false) },
    }),
  });
}

function scalingOf(entries: DataStream<Entry>, field: string): DataStream<Scaling> {
  return pass<Entry, Moments, Scaling>(entries, undefined, {
    name: 'Measure ratings',
    start: () => summingMoments(1, ({ rating }) => [rating]),
    merge: mergeMoments,
    conclude({ count, means: [mean], squares: [sum] }) {
      if (!Number.isFinite(sum)) throw tooLarge(`The values of "${field}"`);
      return { mean, scale: Math.sqrt(sum / count) || 1 };
    },
  });
}

function groupRatings(entries: DataStream<Entry>, side: 'user' | 'item', other: 'user' | 'item'): DataStream<Rated> {
  return entries
    .groupBy(side)
    .reduceGroup((group, id) => {
      const [others, ratings]: [Category[], number[]] = [[], []];
      for (const entry of group) {
        others.push(entry[other]);
        ratings.push(entry.rating);
      }
      return [{ id, others, ratings: Float64Array.from(ratings) }];
    })
    .name(`Ratings by ${side}`);
}

function sideOf(all: readonly Factor[], field: string, isUser: boolean): Factors {
  const factors = all.filter((factor) => factor.isUser === isUser).sort((a, b) => compareCategories(a.id, b.id));
  return {
    field,
    ids: factors.map(({ id }) => id),
    biases: factors.map(({ values }) => values.at(-1)!),
    vectors: factors.map(({ values }) => [...values.subarray(0, -1)]),
  };
}
