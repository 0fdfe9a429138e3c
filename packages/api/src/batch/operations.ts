import { requireFunction, UsageError } from '@millrace/core';
import type { Aggregation } from '../aggregations.ts';
import { keySelector } from '../key-selector.ts';
import { StepSettings } from '../step-settings.ts';
import type { DataStream } from '../streams.ts';
import { isStream, type Upstream } from '../upstream.ts';
import { StreamWithVariable } from './broadcast-variable.ts';
import { crossOperator } from './cross.ts';
import { foldStep, requireLimit } from './fold-step.ts';
import { GroupedStream } from './grouped-stream.ts';
import { type SortKey, sortOrder } from './keys/sort-order.ts';
import { countStep, firstStep, mapPartitionOperator, type Partition, requireEnd, zipWithIndex } from './partitions.ts';
import { partitionByRange } from './ranges.ts';
import { batchStep, withinBudget } from './results.ts';
import { sortInHalves, sortOperator } from './sort.ts';

const earlier = (record: unknown): unknown => record;
const KEEPING_FIRST: Aggregation = { kind: 'distinct', code: '', first: earlier, add: earlier, merge: earlier };

/** What a stream that ends can do beyond any other. Except for `count` and `collect`, these run in batch mode. */
export abstract class BoundedOperations<T> extends StepSettings {
  /** @internal */
  readonly upstream: Upstream;

  constructor(upstream: Upstream) {
    super(upstream.step);
    this.upstream = upstream;
  }

  abstract executeAndCollect(jobName?: string): AsyncGenerator<T, void>;

  /** Divides the records by a key: a field, a position in a tuple, or what a function gives. */
  groupBy<F extends keyof T>(field: F): GroupedStream<T, T[F]>;
  groupBy<K>(keyOf: (record: T) => K): GroupedStream<T, K>;
  groupBy(fnOrField: unknown): GroupedStream<T, unknown> {
    return new GroupedStream(this.hashed(fnOrField, 'groupBy'));
  }

  /** All the records as one group, in one subtask. With no records there is no group. */
  groupAll(): GroupedStream<T, null> {
    return new GroupedStream(this.upstream.asOneKey('groupAll sees all records in one subtask'));
  }

  /** The first record of each key. With no key, records are compared themselves, by value. */
  distinct<F extends keyof T>(key?: F | ((record: T) => unknown)): DataStream<T> {
    const keyed = this.hashed(key ?? earlier, 'distinct');
    const keyOf = keyed.keyOf!;
    return keyed.add({ ...foldStep('distinct', { keyOf }, KEEPING_FIRST), resultKey: keyOf });
  }

  /** One call for each pair of a record of this stream and one of `right`, which should be the smaller. */
  cross<R, Result>(right: DataStream<R>, fn: (left: T, right: R) => Result): DataStream<Result> {
    const second = broadcast(right, 'cross');
    const create = crossOperator(requireFunction(fn, 'cross(right, fn)'));
    return this.upstream.add(batchStep('cross', withinBudget(create)), second);
  }

  /** One call for all the records of each subtask. They are read as they are asked for, once. */
  mapPartition<R>(fn: (records: Iterable<T>, partition: Partition) => Iterable<R>): DataStream<R> {
    const create = mapPartitionOperator(requireFunction(fn, 'mapPartition'));
    return this.upstream.add(batchStep('mapPartition', withinBudget(create), { neverSkips: true }));
  }

  /** All the records in order; with no keys, by their own values. What follows has one subtask, and so keeps the order. */
  sort<F extends keyof T = never>(...keys: SortKey<T, F>[]): DataStream<T> {
    const order = sortOrder(keys, 'sort');
    return this.upstream.add(
      batchStep('sort', withinBudget(sortOperator(order)), {
        ...{ sorts: true, singleBecause: 'one subtask must emit the records in order' },
        halves: (wanted) => sortInHalves(order, wanted),
      }),
    );
  }

  /** Sorts the records of each subtask. */
  sortPartition<F extends keyof T = never>(...keys: SortKey<T, F>[]): DataStream<T> {
    const create = sortOperator(sortOrder(keys, 'sortPartition'));
    return this.upstream.add(batchStep('sortPartition', withinBudget(create), { sorts: true, followsInput: true }));
  }

  /** Gives each of the next step's subtasks one range of the keys, in order, with about as many records in each. */
  partitionByRange<F extends keyof T = never>(...keys: SortKey<T, F>[]): DataStream<T> {
    return partitionByRange(this.upstream, sortOrder(keys, 'partitionByRange'));
  }

  /** At most `count` records. Right after `sort`, the rest are never sorted. */
  first(count: number): DataStream<T> {
    return this.upstream.add(firstStep(requireLimit(count)));
  }

  /** Numbers the records from 0 with no gaps, subtask by subtask, in the order that each has them. */
  zipWithIndex(): DataStream<[index: number, record: T]> {
    return zipWithIndex(this.upstream);
  }

  /** Gives the next function all the records of `values`, or what `prepare` makes of them. They must fit in memory. */
  withBroadcast<B>(values: DataStream<B>): StreamWithVariable<T, readonly B[]>;
  withBroadcast<B, V>(values: DataStream<B>, prepare: (values: B[]) => V): StreamWithVariable<T, V>;
  withBroadcast(values: DataStream<unknown>, prepare: unknown = earlier): StreamWithVariable<T, unknown> {
    return new StreamWithVariable(
      this.upstream,
      broadcast(values, 'withBroadcast'),
      requireFunction(prepare, 'prepare'),
    );
  }

  /** Executes the job, and gives all of this stream's records. */
  async collect(jobName?: string): Promise<T[]> {
    requireEnd(this.upstream.isBounded, 'collect');
    const records: T[] = [];
    for await (const record of this.executeAndCollect(jobName)) records.push(record);
    return records;
  }

  /** Executes the job, and gives the number of this stream's records. */
  async count(jobName?: string): Promise<number> {
    const counts = await this.upstream.add<number>(countStep(this.upstream, 'count')).collect(jobName);
    return counts.reduce((sum, count) => sum + count, 0);
  }

  private hashed(fnOrField: unknown, method: string): Upstream {
    return this.upstream.partitioned({ strategy: 'HASH', keyOf: keySelector(fnOrField, method) }, String(fnOrField));
  }
}

function broadcast(stream: unknown, method: string): Upstream {
  if (!isStream(stream)) throw new UsageError(`${method} takes a stream`);
  return stream.broadcast().upstream;
}
