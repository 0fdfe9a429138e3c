import { requireFunction, UsageError } from '@millrace/core';
import { type Hooks, hooksOf } from '../hooks.ts';
import type { Handler } from '../process/calls.ts';
import type { KeyedProcessContext, Results, Timer } from '../process/processors.ts';
import { processState } from '../process/step.ts';
import type { Declarations } from '../state/declared-states.ts';
import type { NewStep } from '../step.ts';
import type { Upstream } from '../upstream.ts';
import type { AttemptContext } from './attempt.ts';
import { type CallOptions, policyOf, type RetryOptions } from './policy.ts';
import { asyncProcessOperator, type AsyncProcessSpec } from './process-operator.ts';
import { REQUESTS_ENTRY } from './request.ts';

type AsyncResults<R> = Results<R> | PromiseLike<Results<R>> | AsyncIterable<R>;

/** It is good until the call resolves, fails or times out. */
export type AsyncProcessContext<K, Declared, Opened = undefined> = KeyedProcessContext<K, Declared, Opened> &
  AttemptContext;

export interface AsyncProcessor<T, K, R, Declared, TimerResult = R, Opened = undefined> extends Hooks<Opened> {
  readonly state?: Declared;
  onRecord(record: T, context: AsyncProcessContext<K, Declared, Opened>): AsyncResults<R>;
  onTimer?(timer: Timer, context: AsyncProcessContext<K, Declared, Opened>): AsyncResults<TimerResult>;
  /** Runs in place of an `onRecord` that has timed out. Without it, that fails the job. */
  onTimeout?(record: T, context: KeyedProcessContext<K, Declared, Opened>): Results<NoInfer<R>>;
}

export type AsyncProcessOptions = CallOptions<Omit<RetryOptions<never>, 'ifResult'>>;

type Processor = Hooks<unknown> & {
  readonly state?: Declarations;
} & Partial<Record<'onRecord' | 'onTimer' | 'onTimeout', Handler>>;

export function processAsyncStep(upstream: Upstream, given: unknown, options: AsyncProcessOptions = {}): NewStep {
  const processor = given as Processor;
  if (typeof processor?.onRecord !== 'function') {
    throw new UsageError(
      'processAsync takes an object: { state?, onRecord(record, context), onTimer?(timer, context), onTimeout? }',
    );
  }
  if (Reflect.get(Object(options?.retry), 'ifResult') !== undefined) {
    throw new UsageError(
      'processAsync has no retry.ifResult. Throw an error for a result that is worth another attempt',
    );
  }
  const handlerOf = (name: 'onTimer' | 'onTimeout'): Handler | undefined =>
    processor[name] === undefined ? undefined : requireFunction(processor[name], name).bind(processor);
  const spec: AsyncProcessSpec = {
    declarations: processor.state ?? {},
    isKeyed: true,
    hasTimestamps: upstream.hasTimestamps,
    keyOf: upstream.keyOf!,
    onRecord: processor.onRecord.bind(processor),
    onTimer: handlerOf('onTimer'),
    onTimeout: handlerOf('onTimeout'),
    policy: policyOf('processAsync', options, []),
  };
  const state = processState(spec)!;
  for (const [name, { per }] of Object.entries(spec.declarations)) {
    if (per === 'key') continue;
    throw new UsageError(
      `The state "${name}" is kept for each subtask, so calls that overlap would undo each other's changes. ` +
        'processAsync takes only state for each key',
    );
  }
  return {
    name: 'processAsync',
    work: { kind: 'operator', create: asyncProcessOperator(spec), mergesLanes: true },
    hooks: hooksOf(processor),
    state: () => ({ ...state, entries: { ...state.entries, ...REQUESTS_ENTRY } }),
    code: String(processor.onRecord),
    timestamps: 'keeps',
    sideOutputs: 'any',
    watchesTime: true,
  };
}
