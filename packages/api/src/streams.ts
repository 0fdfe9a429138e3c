import {
  type Duration,
  type FunctionWork,
  type KeySelector,
  type Partitioning,
  type Sink,
  toMilliseconds,
  UsageError,
} from '@millrace/core';
import { type Aggregation, type NumericField, reducing, summing } from './aggregations.ts';
import { requireFunction } from './arguments.ts';
import { keySelector } from './key-selector.ts';
import { rollingOperator } from './operators/rolling.ts';
import { timestampOperator } from './operators/timestamps.ts';
import type { StepList } from './step-list.ts';
import { StepSettings } from './step-settings.ts';
import type { StepInput, StepSpec } from './step.ts';
import { WindowedStream } from './windowed-stream.ts';
import type { WindowAssigner } from './windows.ts';

export interface TimestampOptions {
  /**
   * How far a record may be behind the newest one of its split and still count. Unbounded input must state it.
   * Bounded input may leave it out: then nothing is late, and windows fire when the input ends.
   */
  readonly outOfOrderness?: Duration;
  /** A split that has been quiet for this long stops holding the watermark back. */
  readonly idleTimeout?: Duration;
}

/** What the streams of one environment share. */
export interface StreamScope {
  readonly steps: StepList;
  readonly printSink: () => Sink<unknown>;
}

/** Records of type `T`. Each method declares a step; nothing runs until `env.execute()`. */
export class DataStream<T> extends StepSettings {
  protected readonly scope: StreamScope;
  protected readonly input: StepInput;

  constructor(scope: StreamScope, input: StepInput) {
    super(input.partitioning ? undefined : input.from);
    this.scope = scope;
    this.input = input;
  }

  map<R>(fn: (record: T) => R): DataStream<R> {
    return this.addFunction('map', fn);
  }

  filter<R extends T>(keep: (record: T) => record is R): DataStream<R>;
  filter(keep: (record: T) => unknown): DataStream<T>;
  filter(keep: (record: T) => unknown): DataStream<T> {
    return this.addFunction('filter', keep);
  }

  /** Any number of results for each record. A generator is run only as fast as its results can be taken. */
  flatMap<R>(fn: (record: T) => Iterable<R>): DataStream<R> {
    return this.addFunction('flatMap', fn);
  }

  /** Gives each record its event time, as a `Date` or in milliseconds since 1970. */
  assignTimestamps(timestampOf: (record: T) => number | Date, options: TimestampOptions = {}): DataStream<T> {
    const { outOfOrderness, idleTimeout } = options;
    if (outOfOrderness === undefined && !this.input.from.isBounded) {
      throw new UsageError(
        'This input never ends, so the job must say how long to wait for records that are out of order: ' +
          "assignTimestamps(fn, { outOfOrderness: '5s' })",
      );
    }
    const create = timestampOperator({
      timestampOf: requireFunction(timestampOf, 'assignTimestamps'),
      outOfOrderness: outOfOrderness === undefined ? Infinity : toMilliseconds(outOfOrderness, 'outOfOrderness'),
      idleTimeout: idleTimeout === undefined ? undefined : toMilliseconds(idleTimeout, 'idleTimeout'),
    });
    return this.addStep({ name: 'assignTimestamps', work: { kind: 'operator', create }, timestamps: 'assigns' });
  }

  /** Sends records with equal keys to the same subtask. A key is a scalar, a date, or a tuple or object of those. */
  keyBy<F extends keyof T>(field: F): KeyedStream<T, T[F]>;
  keyBy<K>(keyOf: (record: T) => K): KeyedStream<T, K>;
  keyBy(fnOrField: unknown): KeyedStream<T, unknown> {
    return new KeyedStream(this.scope, this.input, keySelector(fnOrField));
  }

  /** Deals records out to the next step's subtasks in turn. */
  rebalance(): DataStream<T> {
    return this.partitioned({ strategy: 'REBALANCE' });
  }

  /** Sends every record to each of the next step's subtasks. */
  broadcast(): DataStream<T> {
    return this.partitioned({ strategy: 'BROADCAST' });
  }

  /** Keeps each record in the subtask of the same number. This is the default when the parallelism is equal. */
  forward(): DataStream<T> {
    return this.partitioned({ strategy: 'FORWARD' });
  }

  /** Windows over all records, in one subtask. After `keyBy`, windows are per key and in parallel. */
  window(assigner: WindowAssigner): WindowedStream<T, unknown> {
    return this.keyBy(() => null).windowed(assigner, 'a window without keyBy sees all records in one subtask');
  }

  /** Writes strings as they are, and anything else as one line of JSON, to standard output. */
  print(): StepSettings {
    return this.sinkTo(this.scope.printSink());
  }

  sinkTo(sink: Sink<T>): StepSettings {
    if (typeof sink?.open !== 'function') throw new UsageError('sinkTo takes a sink, such as discard()');
    const work = { kind: 'sink', sink } as const;
    const name = `Sink: ${sink.name ?? 'custom'}`;
    return new StepSettings(this.scope.steps.add({ name, work, inputs: [this.input], timestamps: 'none' }));
  }

  protected addStep<R>(spec: Omit<StepSpec, 'inputs'>): DataStream<R> {
    return new DataStream(this.scope, { from: this.scope.steps.add({ ...spec, inputs: [this.input] }) });
  }

  private addFunction<R>(kind: FunctionWork['kind'], fn: unknown): DataStream<R> {
    return this.addStep({ name: kind, work: { kind, fn: requireFunction(fn, kind) }, timestamps: 'keeps' });
  }

  private partitioned(partitioning: Partitioning): DataStream<T> {
    return new DataStream(this.scope, { from: this.input.from, partitioning });
  }
}

/** A stream divided by keys of type `K`, each with state of its own. */
export class KeyedStream<T, K> extends DataStream<T> {
  private readonly keyOf: KeySelector;

  constructor(scope: StreamScope, { from }: StepInput, keyOf: KeySelector) {
    super(scope, { from, partitioning: { strategy: 'HASH', keyOf } });
    this.keyOf = keyOf;
  }

  /** For each record, emits the result for its key so far. */
  reduce(fn: (soFar: T, record: T) => T): DataStream<T> {
    requireFunction(fn, 'reduce');
    return this.rolling('reduce', reducing(fn));
  }

  /** For each record, emits the first record of its key with `field` summed so far. */
  sum(field: NumericField<T>): DataStream<T> {
    return this.rolling('sum', summing(field));
  }

  override window(assigner: WindowAssigner): WindowedStream<T, K> {
    return this.windowed(assigner);
  }

  /** @internal */
  windowed(assigner: WindowAssigner, singleBecause?: string): WindowedStream<T, K> {
    return new WindowedStream(this.input.from, assigner, this.keyOf, (spec) =>
      this.addStep({ ...spec, singleBecause }),
    );
  }

  private rolling(name: string, aggregation: Aggregation): DataStream<T> {
    const create = rollingOperator(this.keyOf, aggregation);
    return this.addStep({ name, work: { kind: 'operator', create }, timestamps: 'keeps' });
  }
}
