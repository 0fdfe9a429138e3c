import { requireFunction, requireOneOf, requireOptions, type Side, UsageError } from '@millrace/core';
import {
  aggregating,
  type Aggregation,
  type Aggregator,
  type ComparableField,
  counting,
  extreme,
  type NumericField,
  reducing,
  summing,
} from '../aggregations.ts';
import type { Outer, Partner } from '../joins/join.ts';
import { checkOuter } from '../joins/options.ts';
import type { NewStep } from '../step.ts';
import type { DataStream } from '../streams.ts';
import type { Upstream } from '../upstream.ts';
import { foldStep, keepsKeyOf, requireLimit } from './fold-step.ts';
import { coGroupOperator, type Grouping, reduceGroupOperator } from './groups.ts';
import { chooseJoin, JOIN_STRATEGIES, type JoinStrategy } from './join-choice.ts';
import { isKept, joinOperator, type JoinSpec } from './join.ts';
import { type SortKey, type SortOrder, sortOrder } from './keys/sort-order.ts';
import { batchStep, type OperatorWork, withinBudget } from './results.ts';

export interface BatchJoinOptions<L, R, O extends Outer = Outer> {
  readonly outer?: O;
  /** A further condition for a pair. Unlike a `filter` afterwards, it decides which records have no partner. */
  readonly where?: (left: L, right: R) => unknown;
  /** Overrules the choice that is made from the sizes of the inputs. */
  readonly strategy?: JoinStrategy;
}

/** All the records of a stream that ends, divided by keys of type `K`. Each method gives final results only. */
export class GroupedStream<T, K> {
  private readonly upstream: Upstream;
  private readonly grouping: Grouping;

  constructor(upstream: Upstream, order?: SortOrder) {
    this.upstream = upstream;
    this.grouping = { keyOf: upstream.keyOf!, order };
  }

  /** One record for each group. `fn` also merges partial results, so it must be associative, and keep the key. */
  reduce(fn: (soFar: T, record: T) => T): DataStream<T> {
    requireFunction(fn, 'reduce');
    const aggregation = reducing(fn);
    return this.fold('reduce', { ...aggregation, merge: aggregation.add }, { resultKey: this.grouping.keyOf });
  }

  /** The first record of each group, with `field` summed. */
  sum(field: NumericField<T>): DataStream<T> {
    return this.fold('sum', summing(field), keepsKeyOf(this.grouping.keyOf, field));
  }

  /** The first record of each group, with the least `field`. */
  min(field: ComparableField<T>): DataStream<T> {
    return this.fold('min', extreme('min', field), keepsKeyOf(this.grouping.keyOf, field));
  }

  max(field: ComparableField<T>): DataStream<T> {
    return this.fold('max', extreme('max', field), keepsKeyOf(this.grouping.keyOf, field));
  }

  /** The whole record of each group that has the least `field`. */
  minBy(field: ComparableField<T>, options?: { readonly ties?: 'first' | 'last' }): DataStream<T> {
    return this.fold('minBy', extreme('minBy', field, options), { resultKey: this.grouping.keyOf });
  }

  maxBy(field: ComparableField<T>, options?: { readonly ties?: 'first' | 'last' }): DataStream<T> {
    return this.fold('maxBy', extreme('maxBy', field, options), { resultKey: this.grouping.keyOf });
  }

  /** Each key, with its number of records. */
  count(): DataStream<[key: K, count: number]> {
    return this.fold('count', counting(), { resultKey: 0 }, (count, key) => [key, count]);
  }

  /** Each group's accumulator, or what `result` makes of it. With a `merge`, records are combined where they are. */
  aggregate<Accumulator, R = Accumulator>(
    aggregator: Aggregator<T, Accumulator>,
    result?: (accumulator: Accumulator, key: K) => R,
  ): DataStream<R> {
    if (result !== undefined) requireFunction(result, "aggregate's result");
    return this.fold('aggregate', aggregating(aggregator), {}, result as never);
  }

  /** The order in which the next step gets the records of each group. */
  sortGroup<F extends keyof T = never>(...keys: SortKey<T, F>[]): GroupedStream<T, K> {
    if (this.grouping.order) throw new UsageError('The groups are sorted already. Give all the keys to one sortGroup');
    return new GroupedStream(this.upstream, sortOrder(keys, 'sortGroup'));
  }

  /** One call for each group. Its records are read as they are asked for, once, so it may be larger than memory. */
  reduceGroup<R>(fn: (records: Iterable<T>, key: K) => Iterable<R>): DataStream<R> {
    requireFunction(fn, 'reduceGroup');
    return this.eachGroup('reduceGroup', fn, { neverSkips: true });
  }

  /** At most `count` records of each group. */
  first(count: number): DataStream<T> {
    requireLimit(count);
    function* take(records: Iterable<T>): Generator<T> {
      let taken = 0;
      for (const record of records) {
        if (taken++ === count) return;
        yield record;
      }
    }
    return this.eachGroup('first', take, { resultKey: this.grouping.keyOf });
  }

  /** One call for each pair of records with equal keys. In an outer join, a missing partner is `undefined`. */
  join<R, Result, O extends Outer = never>(
    right: GroupedStream<R, K>,
    fn: (left: Partner<T, NoInfer<O>, 'right'>, right: Partner<R, NoInfer<O>, 'left'>) => Result,
    options: BatchJoinOptions<T, R, O> = {},
  ): DataStream<Result> {
    this.requirePartner(right, fn, 'join');
    requireOptions(options, ['outer', 'where', 'strategy'], 'join');
    const { outer, where, strategy } = options;
    if (where !== undefined) requireFunction(where, 'where');
    if (strategy !== undefined) requireOneOf(strategy, JOIN_STRATEGIES, 'strategy');
    if (strategy === 'broadcast' && outer === 'full') throw new UsageError('A full outer join cannot be broadcast');
    if (this.grouping.order || right.grouping.order) throw new UsageError('join keeps no order. Leave out sortGroup');
    const keyOf = { first: this.grouping.keyOf, second: right.grouping.keyOf };
    const create = joinOperator({ keyOf, fn, where, outer: checkOuter(outer) } as JoinSpec);
    const work = (canBroadcast: (side: Side) => boolean): OperatorWork => ({
      ...withinBudget(create),
      choose: (seen) => chooseJoin(seen, canBroadcast, strategy),
    });
    const step = batchStep(
      'join',
      work((side) => !isKept(outer, side)),
      { partitionedWork: work(() => false) },
    );
    return this.upstream.add(step, right.upstream);
  }

  /** One call for each key of either stream, with its records of both. Each is read once, as it is asked for. */
  coGroup<R, Result>(
    right: GroupedStream<R, K>,
    fn: (lefts: Iterable<T>, rights: Iterable<R>, key: K) => Iterable<Result>,
  ): DataStream<Result> {
    this.requirePartner(right, fn, 'coGroup');
    const work = withinBudget(coGroupOperator(this.grouping, right.grouping, fn as never));
    return this.upstream.add(batchStep('coGroup', work, { neverSkips: true }), right.upstream);
  }

  private requirePartner(right: unknown, fn: unknown, method: string): void {
    if (!(right instanceof GroupedStream))
      throw new UsageError(`${method} takes a grouped stream: left.groupBy(…).${method}(right.groupBy(…), fn)`);
    requireFunction(fn, `${method}(right, fn)`);
  }

  private eachGroup<R>(
    name: string,
    fn: (records: Iterable<T>, key: K) => unknown,
    more: Partial<NewStep>,
  ): DataStream<R> {
    return this.upstream.add(batchStep(name, withinBudget(reduceGroupOperator(this.grouping, fn as never)), more));
  }

  private fold<R>(
    name: string,
    aggregation: Aggregation,
    more: Partial<NewStep>,
    result?: (accumulator: unknown, key: unknown) => unknown,
  ): DataStream<R> {
    return this.upstream.add({ ...foldStep(name, this.grouping, aggregation, result), ...more });
  }
}
