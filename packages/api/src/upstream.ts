import type { KeySelector, Partitioning, Sink } from '@millrace/core';
import type { StepList } from './step-list.ts';
import { hasTimestamps, type NewStep, type Step, type StepInput } from './step.ts';
import type { DataStream } from './streams.ts';

/** What the streams of one environment share. */
export interface StreamScope {
  readonly steps: StepList;
  readonly streamOf: <T>(step: Step, sideOutput?: string) => DataStream<T>;
  readonly printSink: () => Sink<unknown>;
  /** Has `end` end a stream with a sink, and gives what that sink gets once the job is executed. */
  readonly collect: <T>(end: (sink: Sink<T>) => void, jobName: string | undefined) => AsyncGenerator<T, void>;
}

/** A stream as the next step sees it: one input, or several that are a union. */
export class Upstream {
  readonly scope: StreamScope;
  readonly inputs: readonly StepInput[];
  readonly keyOf: KeySelector | undefined;
  private readonly singleBecause: string | undefined;

  constructor(scope: StreamScope, inputs: readonly StepInput[], keyOf?: KeySelector, singleBecause?: string) {
    this.scope = scope;
    this.inputs = inputs;
    this.keyOf = keyOf;
    this.singleBecause = singleBecause;
  }

  get hasTimestamps(): boolean {
    return this.inputs.every(({ from }) => hasTimestamps(from));
  }

  get isBounded(): boolean {
    return this.inputs.every(({ from }) => from.isBounded);
  }

  get isBroadcast(): boolean {
    return this.inputs.every(({ partitioning }) => partitioning?.strategy === 'BROADCAST');
  }

  /** The step whose results these are, unless something has been said since about which ones, or how they travel. */
  get step(): Step | undefined {
    const [{ from, partitioning, sideOutput }] = this.inputs;
    return this.inputs.length === 1 && !partitioning && sideOutput === undefined ? from : undefined;
  }

  add<R>(spec: NewStep, second?: Upstream): DataStream<R> {
    const inputs = [...this.inputs, ...(second?.inputs ?? []).map((input) => ({ ...input, isSecond: true }))];
    const singleBecause = this.singleBecause ?? spec.singleBecause;
    return this.scope.streamOf(this.scope.steps.add({ ...spec, singleBecause, inputs }));
  }

  partitioned(partitioning: Partitioning, keyCode?: string): Upstream {
    const inputs = this.inputs.map((input) => ({ ...input, partitioning, keyCode }));
    return new Upstream(this.scope, inputs, partitioning.strategy === 'HASH' ? partitioning.keyOf : undefined);
  }

  /** All records under one key, for a step that then has one subtask. */
  asOneKey(singleBecause: string): Upstream {
    const keyOf = (): null => null;
    return new Upstream(this.scope, this.partitioned({ strategy: 'HASH', keyOf }).inputs, keyOf, singleBecause);
  }
}

/** For an argument that should be a stream. */
export function isStream(value: unknown): value is DataStream<unknown> {
  return (value as Partial<DataStream<unknown>> | undefined)?.upstream instanceof Upstream;
}
