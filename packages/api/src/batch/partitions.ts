// Operations on all that one subtask gets.

import { explain, type OperatorContext, type OperatorFactory, UsageError } from '@millrace/core';
import { internalEntry } from '../state/versioning.ts';
import type { NewStep } from '../step.ts';
import type { DataStream } from '../streams.ts';
import type { Upstream } from '../upstream.ts';
import { batchStep, emitResults, LazyRecords } from './results.ts';
import { RecordList } from './spill/record-list.ts';

export type Partition = Pick<OperatorContext, 'subtask' | 'parallelism'>;

const SUMMARY = '#summary';
const COUNT = '#count';

/** The function pulls records and the engine pushes them, so they wait in a list until all have come. */
export function mapPartitionOperator(
  fn: (records: Iterable<unknown>, partition: Partition) => unknown,
): OperatorFactory {
  return (context, output) => {
    const { flow, batch, subtask, parallelism } = context;
    const waiting = new RecordList(batch!, batch!.memoryBytes / 2);

    function* finish(): Generator<void> {
      waiting.rewind();
      const records = new LazyRecords(
        () => waiting.hasNext,
        () => waiting.next(),
      );
      const call = (): unknown => fn(records, { subtask, parallelism });
      yield* emitResults(context, output.record, call, "mapPartition's function", { subtask });
      records.close();
      waiting.clear();
    }

    return { record: listKeeper(context, waiting), finish: () => flow.drive(finish()) };
  };
}

export function listKeeper({ reject }: OperatorContext, list: RecordList): (record: unknown) => void {
  return (record) => {
    try {
      list.push(record);
    } catch (error) {
      reject(explain(error, record), record);
    }
  };
}

export function firstStep(count: number): NewStep {
  const create: OperatorFactory = (_, output) => {
    let taken = 0;
    return {
      record: (record) => void (taken++ < count && output.record(record, NaN)),
      finish: () => void (taken = 0),
    };
  };
  const work = { kind: 'operator', create } as const;
  return batchStep('first', work, {
    singleBecause: 'one subtask must count the records',
    takesFirst: count,
    halves: () => ({
      before: { name: 'each part', work },
      partitioning: { strategy: 'GLOBAL' },
      after: work,
      whole: work,
    }),
  });
}

/** Each subtask's number of records. It runs in a stream that ends, too. */
export function countStep({ isBounded }: Upstream, method: string): NewStep {
  requireEnd(isBounded, method);
  const create: OperatorFactory = ({ itemsOf }, output) => {
    let count = 0;
    for (const restored of itemsOf(COUNT, () => [count])) count += restored;
    return {
      record: () => void count++,
      finish() {
        output.record(count, NaN);
        count = 0;
      },
    };
  };
  return {
    ...{ name: 'count', timestamps: 'none', followsInput: true },
    work: { kind: 'operator', create, onlyReads: true },
    state: () => ({ kind: 'count', entries: { [COUNT]: internalEntry('list') } }),
  };
}

export function requireEnd(isBounded: boolean, method: string): void {
  if (!isBounded) throw new UsageError(`${method}() needs a stream that ends. Loop over executeAndCollect() instead`);
}

export interface Summariser {
  /** It throws to reject the record. */
  add(record: unknown): void;
  /** It then starts anew. */
  take(): unknown;
}

/** Adds `step`, which keeps the records where they are. Before them, it gets every subtask's summary as its second input. */
export function withSummaries<R>(
  records: Upstream,
  name: string,
  summariser: (context: OperatorContext) => Summariser,
  step: NewStep,
): DataStream<R> {
  const create: OperatorFactory = (context, output) => {
    const summary = summariser(context);
    return {
      record(record) {
        try {
          summary.add(record);
        } catch (error) {
          return context.reject(error, record);
        }
        output.record(record, NaN);
      },
      finish: () => context.sideOutput(SUMMARY)!([context.subtask, summary.take()], NaN),
    };
  };
  const more = { sideOutputs: [SUMMARY], followsInput: true };
  const { upstream } = records.add(batchStep(name, { kind: 'operator', create }, more));
  const summaries = records.scope.streamOf(upstream.step!, SUMMARY).broadcast();
  return upstream.partitioned({ strategy: 'FORWARD' }).add({ ...step, followsInput: true }, summaries.upstream);
}

export function zipWithIndex<T>(records: Upstream): DataStream<[number, T]> {
  const counter = (): Summariser => {
    let count = 0;
    return { add: () => void count++, take: () => [count, (count = 0)][0] };
  };
  const create: OperatorFactory = ({ subtask }, output) => {
    let next = 0;
    return {
      secondRecord(summary) {
        const [from, count] = summary as [number, number];
        if (from < subtask) next += count;
      },
      record: (record) => output.record([next++, record], NaN),
      finish: () => void (next = 0),
    };
  };
  return withSummaries(records, 'count', counter, batchStep('zipWithIndex', { kind: 'operator', create }));
}
