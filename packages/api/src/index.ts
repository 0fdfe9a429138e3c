export type { Accumulator, ExecutionResult } from './accumulators.ts';
export type { Aggregator } from './aggregations.ts';
export * from './async/index.ts';
export type * from './batch/index.ts';
export * from './batch/library.ts';
export type { ConnectedStreams } from './connected-streams.ts';
export { Environment, type EnvironmentOptions } from './environment.ts';
export { type Hooks, hooksOf } from './hooks.ts';
export type { SolutionSet } from './iterate/delta.ts';
export type { RoundOptions, Rounds } from './iterate/rounds.ts';
export * from './joins/index.ts';
export type { Parameters } from './parameters.ts';
export type {
  BroadcastContext,
  KeyedProcessContext,
  KeyedProcessor,
  ProcessContext,
  Processor,
  Results,
  Timer,
} from './process/processors.ts';
export * from './process/library.ts';
export type { CheckpointOptions, RestartOptions } from './recovery-options.ts';
export type { RuntimeMode } from './runtime-mode.ts';
export * from './savepoint/reading.ts';
export type { ItemOf, ValueOf } from './savepoint/shapes.ts';
export * from './savepoint/writing.ts';
export { nameOfSideOutput, type SideOutput, sideOutput } from './side-output.ts';
export * from './state/kinds.ts';
export { RestoredTime, TIME_ENTRY } from './state/restored-time.ts';
export { Timers } from './state/timers.ts';
export { internalEntry } from './state/versioning.ts';
export { viewable, viewOf } from './state/viewing.ts';
export { type Arrivals, WaitingRoom } from './state/waiting-room.ts';
export type { NewStep } from './step.ts';
export type { StepSettings } from './step-settings.ts';
export type { BroadcastStream, DataStream, KeyedStream } from './streams.ts';
export type { TimestampOptions, WatermarkGenerator } from './time/steps.ts';
export { isStream, type Upstream } from './upstream.ts';
export * from './windows/index.ts';
export { libraryWindowStep } from './windows/library.ts';
