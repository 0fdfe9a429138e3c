export type { Aggregator } from './aggregations.ts';
export { Environment, type EnvironmentOptions } from './environment.ts';
export type { Parameters } from './parameters.ts';
export type { StepSettings } from './step-settings.ts';
export type { DataStream, KeyedStream, TimestampOptions } from './streams.ts';
export type { WindowedStream } from './windowed-stream.ts';
export { sliding, tumbling, type Window, type WindowAssigner, type WindowOptions } from './windows.ts';
