import { generateOrders, type OrdersFormat } from './generate-orders.ts';
import { generateText } from './generate-text.ts';
import { prepareKafka } from './kafka.ts';
import type { Settings } from './options.ts';
import type { Parameters } from './processes.ts';
import type { Output, Run } from './report.ts';
import { SQL_WORKLOADS } from './sql/workloads.ts';

/** What a workload's runs need around them. Nothing that it does is timed. */
export interface Fixture {
  /** Further parameters for both sides. */
  readonly parameters: Parameters;
  /** Reads what a run has written, if its job has no checksum sink. */
  outputOf?(run: Run): Promise<Output>;
  close?(): Promise<void>;
}

/**
 * A job that runs on both engines, and writes to a checksum sink. Each side gets `--size`, `--subtasks`, the number of
 * the `--run` and a scratch `--folder`.
 */
export interface Workload {
  readonly name: string;
  /** millrace's side is `jobs/<job>.ts`. By default, the name. */
  readonly job?: string;
  /** Where millrace has several ways to write the job, each runs as `--mode` and the fastest counts, as for Flink. */
  readonly modes?: readonly string[];
  /** Timed runs discard their output. With `apart`, it is checked in a run before them: `<job>-check.ts`. */
  readonly check?: 'apart' | 'never';
  /** Classes in flink/src/bench. Where there are several ways to write the job, all run and the fastest counts. */
  readonly flinkJobs: readonly string[];
  /** Input records at scale 1. */
  readonly size: number;
  /** Times a fresh process from start to exit. Such a workload is not scaled and has no throughput. */
  readonly wholeProcess?: boolean;
  /** Whether Flink's side needs its SQL, its Kafka connector or its formats. */
  readonly usesConnectors?: boolean;
  /** Whether there is a checkpoint each second, into the scratch folder. */
  readonly isCheckpointed?: boolean;
  readonly prepare?: (size: number, settings: Settings, folder: string) => Fixture | Promise<Fixture>;
}

function files(format: OrdersFormat, dataStreamJob: string, size: number): Workload {
  return {
    name: `${format}-files`,
    modes: ['streaming', 'batch'],
    flinkJobs: [dataStreamJob, 'FilesInSql'],
    size,
    usesConnectors: true,
    prepare: async (rows, { parallelism }) => ({
      parameters: { input: await generateOrders(format, rows, parallelism), format },
    }),
  };
}

export const WORKLOADS: readonly Workload[] = [
  {
    name: 'word-count',
    flinkJobs: ['WordCount'],
    size: 20_000_000,
    prepare: (words, { parallelism }) => ({ parameters: { input: generateText(words, parallelism) } }),
  },
  { name: 'sliding-windows', flinkJobs: ['SlidingWindows', 'SlidingWindowsSlicedByHand'], size: 20_000_000 },
  { name: 'million-keys', flinkJobs: ['MillionKeys'], size: 20_000_000 },
  { name: 'sessions', flinkJobs: ['Sessions'], size: 5_000_000 },
  { name: 'interval-join', flinkJobs: ['IntervalJoin'], size: 5_000_000 },
  { name: 'timers', flinkJobs: ['Timers'], size: 10_000_000 },
  { name: 'cep', flinkJobs: ['Cep'], size: 3_000_000 },
  {
    name: 'kafka',
    flinkJobs: ['KafkaToKafka'],
    size: 3_000_000,
    usesConnectors: true,
    isCheckpointed: true,
    prepare: prepareKafka,
  },
  files('json', 'JsonFiles', 6_000_000),
  files('csv', 'CsvFiles', 8_000_000),
  files('parquet', 'ParquetFiles', 20_000_000),
  ...SQL_WORKLOADS,
  {
    name: 'batch-word-count',
    flinkJobs: ['BatchWordCount'],
    size: 40_000_000,
    usesConnectors: true,
    prepare: (words, { parallelism }) => ({ parameters: { input: generateText(words, parallelism) } }),
  },
  { name: 'batch-sort', flinkJobs: ['BatchSort', 'BatchSortPartition'], size: 10_000_000, usesConnectors: true },
  { name: 'batch-join', flinkJobs: ['BatchJoin', 'BatchJoinBroadcast'], size: 20_000_000, usesConnectors: true },
  { name: 'start-up', flinkJobs: ['StartUp'], size: 10, wholeProcess: true },
];
