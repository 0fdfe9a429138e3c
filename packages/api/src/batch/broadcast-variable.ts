import {
  copyIfPossible,
  type Operator,
  type OperatorContext,
  type OperatorFactory,
  type Output,
  recordCopier,
  refusePromise,
  requireFunction,
  UsageError,
} from '@millrace/core';
import type { NewStep } from '../step.ts';
import type { DataStream } from '../streams.ts';
import type { Upstream } from '../upstream.ts';
import { mapPartitionOperator, type Partition } from './partitions.ts';
import { batchStep, emitResults } from './results.ts';

/** `emit` copies, since a result may hold a part of the variable. */
type WithVariable<V> = (context: OperatorContext, emit: Output['record'], variable: () => V) => Operator;

/** Records of type `T`, for a function that also gets a variable of type `V`. It should not change the variable. */
export class StreamWithVariable<T, V> {
  private readonly records: Upstream;
  private readonly values: Upstream;
  private readonly prepare: (values: never[]) => V;

  constructor(records: Upstream, values: Upstream, prepare: (values: never[]) => V) {
    this.records = records;
    this.values = values;
    this.prepare = prepare;
  }

  map<R>(fn: (record: T, variable: V) => R): DataStream<R> {
    return this.eachRecord('map', fn, (emit) => (result, _, timestamp) => emit(result, timestamp));
  }

  filter(keep: (record: T, variable: V) => unknown): DataStream<T> {
    return this.eachRecord('filter', keep, (emit) => (result, record, timestamp) => result && emit(record, timestamp));
  }

  flatMap<R>(fn: (record: T, variable: V) => Iterable<R>): DataStream<R> {
    requireFunction(fn, 'flatMap');
    return this.add('flatMap', { timestamps: 'first' }, (context, emit, variable) => ({
      record(record, timestamp) {
        const value = variable();
        const call = (): unknown => fn(record as T, value);
        context.flow.drive(emitResults(context, emit, call, "flatMap's function", record, timestamp));
      },
    }));
  }

  /** One call for all the records of each subtask. */
  mapPartition<R>(fn: (records: Iterable<T>, variable: V, partition: Partition) => Iterable<R>): DataStream<R> {
    requireFunction(fn, 'mapPartition');
    const create: WithVariable<V> = (context, record, variable) => {
      const call = (records: Iterable<unknown>, partition: Partition): unknown =>
        fn(records as Iterable<T>, variable(), partition);
      return mapPartitionOperator(call)(context, { record } as Output);
    };
    return this.add('mapPartition', { neverSkips: true }, create, true);
  }

  /** Emits one accumulator for each subtask. Unlike `mapPartition`, it takes the records as they come. */
  aggregatePartition<Accumulator>(aggregator: {
    create(variable: V): Accumulator;
    add(accumulator: Accumulator, record: T, variable: V): Accumulator;
  }): DataStream<Accumulator> {
    if (typeof aggregator?.create !== 'function' || typeof aggregator.add !== 'function')
      throw new UsageError('aggregatePartition takes an object with the functions create and add');
    return this.add('aggregatePartition', { neverSkips: true }, ({ reject }, emit, variable) => {
      let total: { value: Accumulator } | undefined;
      const begin = (): NonNullable<typeof total> => ({ value: refusePromise(aggregator.create(variable())) });
      return {
        record(record) {
          try {
            total ??= begin();
            total.value = refusePromise(aggregator.add(total.value, record as T, variable()));
          } catch (error) {
            reject(error, record);
          }
        },
        finish() {
          try {
            total ??= begin();
          } catch (error) {
            return reject(error, undefined);
          }
          emit(total.value, NaN);
          total = undefined;
        },
      };
    });
  }

  private eachRecord<R>(
    name: string,
    fn: (record: T, variable: V) => unknown,
    passing: (emit: Output['record']) => (result: unknown, record: unknown, timestamp: number) => unknown,
  ): DataStream<R> {
    requireFunction(fn, name);
    return this.add(name, { timestamps: 'first' }, ({ reject, skipsFailures }, emit, variable) => {
      const pass = passing(emit);
      return {
        record(record, timestamp) {
          const input = skipsFailures ? copyIfPossible(record) : record;
          const value = variable();
          let result: unknown;
          try {
            result = refusePromise(fn(record as T, value));
          } catch (error) {
            return reject(error, input);
          }
          pass(result, record, timestamp);
        },
      };
    });
  }

  private add<R>(name: string, more: Partial<NewStep>, inner: WithVariable<V>, usesMemory = false): DataStream<R> {
    const create = withVariable(this.prepare, inner);
    return this.records.add(batchStep(name, { kind: 'operator', create, usesMemory }, more), this.values);
  }
}

function withVariable<V>(prepare: (values: never[]) => V, inner: WithVariable<V>): OperatorFactory {
  return (context, output) => {
    const copy = recordCopier();
    const copyIfFit = (result: unknown): unknown => {
      try {
        return copy(result);
      } catch {
        return result;
      }
    };
    const emit: Output['record'] = (result, timestamp) => output.record(copyIfFit(result), timestamp);
    let values: never[] = [];
    let variable: V;
    return {
      ...inner(context, emit, () => variable),
      secondRecord: (value) => void values.push(value as never),
      inputEnded(side) {
        if (side === 'first') return;
        try {
          variable = refusePromise(prepare(values));
        } catch (cause) {
          // No record is at fault, so there is none to skip.
          const error = context.skipsFailures ? new UsageError('The variable could not be prepared', { cause }) : cause;
          context.reject(error, values);
        }
        values = [];
      },
      keepsInput: (side) => side === 'second',
    };
  };
}
