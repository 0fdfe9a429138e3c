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
import { rollingOperator, rollingState } from './operators/rolling.ts';
import { processOperator, type ProcessSpec, processState } from './operators/process.ts';
import { timestampOperator } from './operators/timestamps.ts';
import type { KeyedProcessor, Processor } from './process.ts';
import type { StateDeclaration } from './state/kinds.ts';
import type { StepList } from './step-list.ts';
import { StepSettings } from './step-settings.ts';
import { hasTimestamps, type StepInput, type StepSpec } from './step.ts';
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

type NoState = Record<never, never>;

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
    return new KeyedStream(this.scope, { ...this.input, keyCode: String(fnOrField) }, keySelector(fnOrField));
  }

  /** A function with state for each subtask. After `keyBy` it also has state and timers for each key. */
  process<R = never, Declared extends Record<string, StateDeclaration<unknown, 'subtask'>> = NoState>(
    processor: Processor<T, R, Declared>,
  ): DataStream<R> {
    return this.addProcess(processor, undefined);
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

  sinkTo<Prepared>(sink: Sink<T, Prepared>): StepSettings {
    if (typeof sink?.open !== 'function') throw new UsageError('sinkTo takes a sink, such as discard()');
    const work = { kind: 'sink', sink } as const;
    const name = `Sink: ${sink.name ?? 'custom'}`;
    return new StepSettings(this.scope.steps.add({ name, work, inputs: [this.input], timestamps: 'none' }));
  }

  protected addStep<R>(spec: Omit<StepSpec, 'inputs'>): DataStream<R> {
    return new DataStream(this.scope, { from: this.scope.steps.add({ ...spec, inputs: [this.input] }) });
  }

  protected addProcess<R>(given: unknown, keyOf: KeySelector | undefined): DataStream<R> {
    const processor = given as ProcessSpec['processor'];
    if (typeof processor?.onRecord !== 'function') {
      throw new UsageError('process takes an object: { state?, onRecord(record, context), onTimer?(timer, context) }');
    }
    const spec = { processor, keyOf, hasTimestamps: hasTimestamps(this.input.from) };
    const state = processState(spec);
    for (const [name, { per, entry }] of Object.entries(processor.state ?? {})) {
      if (per === 'key' && !keyOf)
        throw new UsageError(`The state "${name}" is kept for each key. Call keyBy before process`);
      if (entry.scope === 'broadcast' && this.input.partitioning?.strategy !== 'BROADCAST') {
        throw new UsageError(`The state "${name}" must be alike in every subtask. Call broadcast() before process`);
      }
    }
    const work = { kind: 'operator', create: processOperator(spec), mergesLanes: 'onTimer' in processor } as const;
    return this.addStep({
      name: 'process',
      work,
      state: () => state,
      code: String(Reflect.get(processor, 'onRecord')),
      timestamps: 'keeps',
    });
  }

  private addFunction<R>(kind: FunctionWork['kind'], fn: unknown): DataStream<R> {
    return this.addStep({
      name: kind,
      work: { kind, fn: requireFunction(fn, kind) },
      code: String(fn),
      timestamps: 'keeps',
    });
  }

  private partitioned(partitioning: Partitioning): DataStream<T> {
    return new DataStream(this.scope, { from: this.input.from, partitioning });
  }
}

/** A stream divided by keys of type `K`, each with state of its own. */
export class KeyedStream<T, K> extends DataStream<T> {
  private readonly keyOf: KeySelector;

  constructor(scope: StreamScope, input: StepInput, keyOf: KeySelector) {
    super(scope, { ...input, partitioning: { strategy: 'HASH', keyOf } });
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

  /** A function with state and timers for each key. */
  override process<
    R = never,
    Declared extends Record<string, StateDeclaration<unknown>> = NoState,
    TimerResult = never,
  >(processor: KeyedProcessor<T, K, R, Declared, TimerResult>): DataStream<R | TimerResult> {
    return this.addProcess(processor, this.keyOf);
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
    const state: StepSpec['state'] = (versioning) => rollingState(aggregation, versioning);
    return this.addStep({
      name,
      work: { kind: 'operator', create },
      state,
      versioning: {},
      code: aggregation.code,
      timestamps: 'keeps',
    });
  }
}
