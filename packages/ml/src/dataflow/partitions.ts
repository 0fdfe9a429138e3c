import { type DataStream, isStream } from '@millrace/api';
import { type OperatorFactory, UsageError } from '@millrace/core';

/** Takes one subtask's records, of the whole input or of one round. */
interface Partition<T> {
  add(record: T): void;
  end?(): void;
}

export interface PartitionStep<T, Given, R> {
  readonly name: string;
  /** Each subtask has all of it before its first record. */
  readonly given?: DataStream<Given>;
  readonly isSingle?: boolean;
  /** Whether its records are the library's own, which would only clutter an error. */
  readonly isInternal?: boolean;
  begin(given: readonly Given[], emit: (result: R) => void): Partition<T>;
}

/** Records are pushed to the partition as they come, so none is stored. */
export function eachPartition<T, Given, R>(records: DataStream<T>, step: PartitionStep<T, Given, R>): DataStream<R> {
  const create: OperatorFactory = ({ reject }, output) => {
    let given: Given[] = [];
    let partition: Partition<T> | undefined;
    const begin = (): Partition<T> => step.begin(given, (result) => output.record(result, NaN));
    return {
      secondRecord: (value) => void given.push(value as Given),
      record(record) {
        partition ??= begin();
        try {
          partition.add(record as T);
        } catch (error) {
          if (step.isInternal) throw error;
          reject(error, record);
        }
      },
      finish() {
        (partition ?? begin()).end?.();
        [partition, given] = [undefined, []];
      },
    };
  };
  return records.upstream.add(
    {
      ...{ name: step.name, work: { kind: 'operator', create }, timestamps: 'none', needsBatch: true },
      singleBecause: step.isSingle ? 'it puts together what all subtasks have found' : undefined,
    },
    step.given?.broadcast().upstream,
  );
}

/** For steps that the user cannot reach, so that errors suggest no settings for them. */
export function declareOn<R>(records: DataStream<unknown>, method: string, declare: () => R): R {
  let result!: R;
  requireStream(records, method).upstream.scope.steps.generate(() => (result = declare()));
  return result;
}

export function requireStream<S>(records: S, method: string): S {
  if (isStream(records)) return records;
  throw new UsageError(`${method} takes a stream of records, such as env.fromCollection(records)`);
}
