import { Environment, type EnvironmentOptions } from '../packages/api/src/index.ts';
import * as connectors from '../packages/connectors/src/index.ts';
import { currentExecutor } from '../packages/runtime/src/index.ts';

/** The start of every job. */
export function createEnvironment(options: EnvironmentOptions = {}): Environment {
  return new Environment(currentExecutor(), connectors, options);
}

export {
  aggregatingState,
  broadcastState,
  listState,
  mapState,
  operatorListState,
  rawState,
  reducingState,
  sideOutput,
  unionListState,
  valueState,
} from '../packages/api/src/index.ts';
export type {
  Accumulator,
  AggregatingState,
  Aggregator,
  BroadcastContext,
  BroadcastStream,
  CheckpointOptions,
  ConnectedStreams,
  DataStream,
  Environment,
  EnvironmentOptions,
  ExecutionResult,
  KeyedProcessContext,
  KeyedProcessor,
  KeyedStream,
  ListState,
  MapState,
  Parameters,
  ProcessContext,
  Processor,
  RestartOptions,
  RoundOptions,
  Rounds,
  RuntimeMode,
  SideOutput,
  SolutionSet,
  StateDeclaration,
  StateOptions,
  StepSettings,
  Timer,
  TimestampOptions,
  ValueState,
  WatermarkGenerator,
} from '../packages/api/src/index.ts';
export { isOutage } from '../packages/api/src/async/index.ts';
export type {
  AsyncContext,
  AsyncFlatMapper,
  AsyncMapper,
  AsyncOptions,
  AsyncProcessContext,
  AsyncProcessOptions,
  AsyncProcessor,
  RetryOptions,
} from '../packages/api/src/async/index.ts';
export type * from '../packages/api/src/batch/index.ts';
export type {
  IntervalJoinOptions,
  JoinContext,
  JoinedStreams,
  JoinFunction,
  LateOutputs,
  Sided,
  TableJoinOptions,
  WindowJoin,
} from '../packages/api/src/joins/index.ts';
export * from '../packages/api/src/windows/index.ts';
export {
  backfill,
  csv,
  discard,
  fileSink,
  fileSource,
  json,
  lineFormat,
  text,
} from '../packages/connectors/src/index.ts';
export type {
  Columns,
  ColumnType,
  CsvOptions,
  FileSinkOptions,
  FileSourceOptions,
  LineFormatOptions,
  Format,
  JsonOptions,
  RowOf,
} from '../packages/connectors/src/index.ts';
export {
  Decimal,
  JobCanceledError,
  JobFailedError,
  OutageError,
  registerClass,
  secret,
  Timestamp,
  Unreadable,
  UsageError,
} from '../packages/core/src/index.ts';
export type {
  Batch,
  Counter,
  DecimalLike,
  Discovered,
  DiscoveryContext,
  Duration,
  Failure,
  Histogram,
  Hooks,
  Meter,
  Metrics,
  Position,
  ReadContext,
  RuntimeContext,
  Sink,
  SinkContext,
  SinkOwner,
  SinkWriter,
  Source,
  SourceContext,
  SplitPosition,
} from '../packages/core/src/index.ts';
export { cachedFile } from './cached-file.ts';
export { readSavepoint, type Savepoint, writeSavepoint, type WriteSavepointOptions } from './savepoint.ts';
export {
  type KeyedTimer,
  type KeyedValue,
  type NewState,
  stateFrom,
  type WindowValue,
} from '../packages/api/src/index.ts';
export type { SavepointStep } from '../packages/runtime/src/index.ts';
