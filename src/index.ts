import { Environment, type EnvironmentOptions } from '../packages/api/src/index.ts';
import * as connectors from '../packages/connectors/src/index.ts';
import { currentExecutor } from '../packages/runtime/src/index.ts';

/** The start of every job. */
export function createEnvironment(options: EnvironmentOptions = {}): Environment {
  return new Environment(currentExecutor(), connectors, options);
}

export { sliding, tumbling } from '../packages/api/src/index.ts';
export type {
  Aggregator,
  DataStream,
  Environment,
  EnvironmentOptions,
  KeyedStream,
  Parameters,
  StepSettings,
  TimestampOptions,
  Window,
  WindowAssigner,
  WindowedStream,
  WindowOptions,
} from '../packages/api/src/index.ts';
export { discard } from '../packages/connectors/src/index.ts';
export { JobCanceledError, JobFailedError, registerClass, UsageError } from '../packages/core/src/index.ts';
export type {
  Duration,
  Failure,
  JobResult,
  Position,
  ReadContext,
  Sink,
  SinkContext,
  SinkWriter,
  Source,
} from '../packages/core/src/index.ts';
