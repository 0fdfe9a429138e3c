import { type Partitioning, requireFunction, type Sink, type Timestamp, UsageError } from '@millrace/core';
import {
  type Aggregation,
  type ComparableField,
  extreme,
  type NumericField,
  reducing,
  summing,
} from './aggregations.ts';
import {
  type AsyncFlatMapper,
  type AsyncMapper,
  type AsyncOptions,
  flatMapAsyncStep,
  mapAsyncStep,
} from './async/map-async.ts';
import { type AsyncProcessOptions, type AsyncProcessor, processAsyncStep } from './async/process-async.ts';
import { BoundedOperations } from './batch/operations.ts';
import { type Broadcast, ConnectedStreams, type Keyed, type Plain } from './connected-streams.ts';
import { functionStep, sinkStep } from './function-steps.ts';
import type { StepFunction } from './hooks.ts';
import { type DeltaBody, iterateDelta } from './iterate/delta.ts';
import { type FeedbackBody, iterate } from './iterate/feedback.ts';
import { type BulkBody, iterateBulk, type RoundOptions } from './iterate/rounds.ts';
import { JoinedStreams } from './joins/joined-streams.ts';
import { keySelector } from './key-selector.ts';
import type { KeyedProcessor, NoState, Processor } from './process/processors.ts';
import { processStep } from './process/step.ts';
import { rollingStep } from './rolling.ts';
import { nameOfSideOutput, type SideOutput } from './side-output.ts';
import type { StateDeclaration } from './state/kinds.ts';
import { StepSettings } from './step-settings.ts';
import { type IngestionTimeOptions, ingestionTimeStep, type TimestampOptions, timestampStep } from './time/steps.ts';
import { isStream, Upstream } from './upstream.ts';
import type { WindowAssigner } from './windows/assigners.ts';
import { WindowedStream } from './windows/windowed-stream.ts';

/** Records of type `T`. Each method declares a step; nothing runs until `env.execute()`. */
export class DataStream<T> extends BoundedOperations<T> {
  map<R, Opened = undefined>(fn: StepFunction<T, R, Opened>): DataStream<R> {
    return this.upstream.add(functionStep('map', fn));
  }

  filter<R extends T>(keep: (record: T) => record is R): DataStream<R>;
  filter<Opened = undefined>(keep: StepFunction<T, unknown, Opened>): DataStream<T>;
  filter(keep: unknown): DataStream<T> {
    return this.upstream.add(functionStep('filter', keep));
  }

  /** Any number of results for each record. A generator is run only as fast as its results can be taken. */
  flatMap<R, Opened = undefined>(fn: StepFunction<T, Iterable<R>, Opened>): DataStream<R> {
    return this.upstream.add(functionStep('flatMap', fn));
  }

  /** A map whose function awaits, with many records under way at once. */
  mapAsync<R, Opened = undefined, Fallback = never>(
    mapper: AsyncMapper<T, R, Opened>,
    options?: AsyncOptions<T, R, Fallback>,
  ): DataStream<R | Fallback> {
    return this.upstream.add(mapAsyncStep(mapper, options));
  }

  /** Like `mapAsync`, with any number of results for each record. */
  flatMapAsync<R, Opened = undefined, Fallback = never>(
    mapper: AsyncFlatMapper<T, R, Opened>,
    options?: AsyncOptions<T, R[], Iterable<Fallback>>,
  ): DataStream<R | Fallback> {
    return this.upstream.add(flatMapAsyncStep(mapper, options));
  }

  /** A function with side outputs, and state for each subtask. After `keyBy` it also has state and timers for each key. */
  process<
    R = never,
    Declared extends Record<string, StateDeclaration<unknown, 'subtask'>> = NoState,
    Opened = undefined,
  >(processor: Processor<T, R, Declared, Opened>): DataStream<R> {
    return this.upstream.add(processStep(processor, this.upstream));
  }

  /** Gives each record its event time, as a `Date` or in milliseconds since 1970. */
  assignTimestamps(
    timestampOf: (record: T) => number | Date | Timestamp,
    options: TimestampOptions<T> = {},
  ): DataStream<T> {
    return this.upstream.add(timestampStep(timestampOf, options, this.upstream.isBounded));
  }

  /** Takes the clock's time, as each record passes, for its event time. */
  assignIngestionTime(options: IngestionTimeOptions = {}): DataStream<T> {
    return this.upstream.add(ingestionTimeStep(options));
  }

  /** Windows over all records, in one subtask. After `keyBy`, windows are per key and in parallel. */
  window(assigner: WindowAssigner<T>): WindowedStream<T, unknown> {
    return new WindowedStream(
      this.upstream.asOneKey('a window without keyBy sees all records in one subtask'),
      assigner,
    );
  }

  /** The records that the step just declared sends to `tag`. */
  sideOutput<S>(tag: SideOutput<S>): DataStream<S> {
    const sideOutput = nameOfSideOutput(tag, 'sideOutput');
    const { step: from, scope } = this.upstream;
    if (from?.sideOutputs !== 'any' && !from?.sideOutputs?.includes(sideOutput)) {
      throw new UsageError(
        `${from ? `"${from.name}"` : 'This stream'} has no side output "${sideOutput}". ` +
          'Call sideOutput(tag) on the result of the very step that sends records to it',
      );
    }
    return new DataStream(new Upstream(scope, [{ from, sideOutput }]));
  }

  /** The records of this stream and of the others, as they come. */
  union<Others extends unknown[]>(
    ...others: { [I in keyof Others]: DataStream<Others[I]> }
  ): DataStream<T | Others[number]> {
    if (!others.every(isStream)) throw new UsageError('union takes streams');
    const inputs = [this, ...others].flatMap(({ upstream }) => upstream.inputs);
    return new DataStream(new Upstream(this.upstream.scope, inputs));
  }

  /** Two streams for one step, which has a function for each. */
  connect<B>(second: BroadcastStream<B>): ConnectedStreams<T, B, Plain, Broadcast>;
  connect<B>(second: DataStream<B>): ConnectedStreams<T, B, Plain, Plain>;
  connect(second: DataStream<unknown>): unknown {
    return new ConnectedStreams(this, second);
  }

  /** A loop for streams: what `body` gives as `feedback` joins its input again. Gives its `output`. */
  iterate<R>(body: FeedbackBody<T, R>): DataStream<R> {
    return iterate(this.upstream, body);
  }

  /** A loop in rounds, each of which begins with the results of the one before. Gives those of the last. */
  iterateBulk(options: RoundOptions, body: BulkBody<T>): DataStream<T> {
    return iterateBulk('iterateBulk', this.upstream, options, body);
  }

  /** Sends records with equal keys to the same subtask. A key is a scalar, a date, or a tuple or object of those. */
  keyBy<F extends keyof T>(field: F): KeyedStream<T, T[F]>;
  keyBy<K>(keyOf: (record: T) => K): KeyedStream<T, K>;
  keyBy(fnOrField: unknown): KeyedStream<T, unknown> {
    return new KeyedStream(
      this.upstream.partitioned({ strategy: 'HASH', keyOf: keySelector(fnOrField) }, String(fnOrField)),
    );
  }

  /** Keeps each record in the subtask of the same number. This is the default when the parallelism is equal. */
  forward(): DataStream<T> {
    return this.partitioned({ strategy: 'FORWARD' });
  }

  /** Deals records out to the next step's subtasks in turn. */
  rebalance(): DataStream<T> {
    return this.partitioned({ strategy: 'REBALANCE' });
  }

  /** Like `rebalance`, but each subtask deals only to its own share of the next step's. */
  rescale(): DataStream<T> {
    return this.partitioned({ strategy: 'RESCALE' });
  }

  /** Sends each record to a subtask drawn at random. */
  shuffle(): DataStream<T> {
    return this.partitioned({ strategy: 'SHUFFLE' });
  }

  /** Sends every record to the next step's first subtask. */
  global(): DataStream<T> {
    return this.partitioned({ strategy: 'GLOBAL' });
  }

  /** Sends each record to the subtask that `subtaskOf` names, from 0 up to `subtasks`. */
  partitionBy(subtaskOf: (record: T, subtasks: number) => number): DataStream<T> {
    requireFunction(subtaskOf, 'partitionBy');
    return this.partitioned({ strategy: 'CUSTOM', subtaskOf: subtaskOf as never });
  }

  /** Sends every record to each of the next step's subtasks. */
  broadcast(): BroadcastStream<T> {
    return new BroadcastStream(this.upstream.partitioned({ strategy: 'BROADCAST' }));
  }

  /** Writes strings as they are, and anything else as one line of JSON, to standard output. */
  print(): StepSettings {
    return this.sinkTo(this.upstream.scope.printSink());
  }

  sinkTo<Prepared>(sink: Sink<T, Prepared>): StepSettings;
  /** If the function returns a promise, the next record waits for it. */
  sinkTo<Opened = undefined>(fn: StepFunction<T, unknown, Opened>): StepSettings;
  sinkTo(sink: unknown): StepSettings {
    return new StepSettings(this.upstream.add(sinkStep(sink)).upstream.step);
  }

  /** Executes the job, and gives this stream's records. Leaving the loop ends the job. */
  executeAndCollect(jobName?: string): AsyncGenerator<T, void> {
    return this.upstream.scope.collect<T>((sink) => this.sinkTo(sink), jobName);
  }

  private partitioned(partitioning: Partitioning): DataStream<T> {
    return new DataStream(this.upstream.partitioned(partitioning));
  }
}

/** A stream of which each of the next step's subtasks gets every record, and so can keep broadcast state. */
export class BroadcastStream<T> extends DataStream<T> {
  declare private readonly isBroadcast: true;
}

/** A stream divided by keys of type `K`, each with state of its own. */
export class KeyedStream<T, K> extends DataStream<T> {
  /** For each record, emits the result for its key so far. */
  reduce(fn: (soFar: T, record: T) => T): DataStream<T> {
    requireFunction(fn, 'reduce');
    return this.rolling('reduce', reducing(fn));
  }

  /** For each record, emits the first record of its key with `field` summed so far. */
  sum(field: NumericField<T>): DataStream<T> {
    return this.rolling('sum', summing(field));
  }

  /** For each record, emits the first record of its key with the least `field` so far. */
  min(field: ComparableField<T>): DataStream<T> {
    return this.rolling('min', extreme('min', field));
  }

  max(field: ComparableField<T>): DataStream<T> {
    return this.rolling('max', extreme('max', field));
  }

  /** For each record, emits the whole record of its key that has the least `field` so far. */
  minBy(field: ComparableField<T>, options?: { readonly ties?: 'first' | 'last' }): DataStream<T> {
    return this.rolling('minBy', extreme('minBy', field, options));
  }

  maxBy(field: ComparableField<T>, options?: { readonly ties?: 'first' | 'last' }): DataStream<T> {
    return this.rolling('maxBy', extreme('maxBy', field, options));
  }

  /** A function with state and timers for each key. */
  override process<
    R = never,
    Declared extends Record<string, StateDeclaration<unknown>> = NoState,
    Opened = undefined,
    TimerResult = never,
  >(processor: KeyedProcessor<T, K, R, Declared, TimerResult, Opened>): DataStream<R | TimerResult> {
    return this.upstream.add(processStep(processor, this.upstream));
  }

  /** Like `process`, with functions that may await: one call at a time for each key, and many keys at once. */
  processAsync<
    R = never,
    Declared extends Record<string, StateDeclaration<unknown, 'key'>> = NoState,
    Opened = undefined,
    TimerResult = never,
  >(
    processor: AsyncProcessor<T, K, R, Declared, TimerResult, Opened>,
    options?: AsyncProcessOptions,
  ): DataStream<R | TimerResult> {
    return this.upstream.add(processAsyncStep(this.upstream, processor, options));
  }

  override window(assigner: WindowAssigner<T>): WindowedStream<T, K> {
    return new WindowedStream(this.upstream, assigner);
  }

  override connect<B>(second: KeyedStream<B, K>): ConnectedStreams<T, B, Keyed<K>, Keyed<K>>;
  override connect<B>(second: BroadcastStream<B>): ConnectedStreams<T, B, Keyed<K>, Broadcast>;
  /** @deprecated A keyed stream connects to one that is keyed or broadcast. */
  override connect<B>(second: DataStream<B>): never;
  override connect(second: DataStream<unknown>): unknown {
    return new ConnectedStreams(this, second);
  }

  /** Pairs records of equal keys: in windows, within an interval of each other, or with a table's version. */
  join<R>(right: KeyedStream<R, K>): JoinedStreams<T, R, K> {
    if (!isStream(right) || !right.upstream.keyOf)
      throw new UsageError('join takes a keyed stream: left.join(right.keyBy(…))');
    return new JoinedStreams(this.upstream, right.upstream);
  }

  /** A loop in rounds that improves these entries, one for each key, for as long as there is work. Gives them all. */
  iterateDelta<W>(workset: DataStream<W>, options: RoundOptions, body: DeltaBody<T, K, W>): DataStream<T> {
    return iterateDelta(this.upstream, workset, options, body);
  }

  private rolling(name: string, aggregation: Aggregation): DataStream<T> {
    return this.upstream.add(rollingStep(name, this.upstream, aggregation));
  }
}
