import {
  copyIfPossible,
  copyValue,
  explain,
  type OperatorContext,
  refusePromise,
  requireFunction,
  UsageError,
} from '@millrace/core';
import { nameOfSideOutput } from '../side-output.ts';
import { type Call, NO_KEY } from '../state/call.ts';
import type { Timers } from '../state/timers.ts';
import { toTimestamp } from '../time/timestamps.ts';
import type { LibraryContext } from './library.ts';
import type { KeyedProcessContext, Timer, TimerControl } from './processors.ts';

type Context = KeyedProcessContext<unknown, never, unknown>;

export interface ProcessScope {
  readonly operator: OperatorContext;
  readonly timers: Readonly<Record<Timer['kind'], Pick<Timers, 'set' | 'delete'>>> | undefined;
  /** Why timers of a kind cannot be set, if so. */
  readonly refusals: Readonly<Partial<Record<Timer['kind'], string>>>;
}

export class CallContext implements LibraryContext {
  readonly state: never;
  readonly watermark: number;
  readonly #call: Call;
  readonly #timestamp: number;
  readonly #scope: ProcessScope;

  constructor(call: Call, state: object, timestamp: number, watermark: number, scope: ProcessScope) {
    this.state = state as never;
    this.watermark = watermark;
    this.#call = call;
    this.#timestamp = timestamp;
    this.#scope = scope;
  }

  get key(): unknown {
    return copyValue(this.#call.key);
  }

  get timestamp(): number | undefined {
    return Number.isNaN(this.#timestamp) ? undefined : this.#timestamp;
  }

  get now(): number {
    return this.#call.now;
  }

  get subtask(): number {
    return this.#scope.operator.subtask;
  }

  get opened(): unknown {
    return this.#scope.operator.opened.value;
  }

  get output(): Context['output'] {
    return (tag, record) => {
      const name = nameOfSideOutput(tag, 'output');
      const { sideOutput, skip } = this.#scope.operator;
      const emit = sideOutput(name);
      this.#call.assertOpen();
      refusePromise(record);
      if (!emit) return this.#call.setAside(skip.bind(undefined, unread(name), copyIfPossible(record)));
      try {
        this.#call.setAside(emit.bind(undefined, copyValue(record), this.#timestamp));
      } catch (error) {
        throw explain(error, record);
      }
    };
  }

  get dropAsLate(): Context['dropAsLate'] {
    const { dropLate } = this.#scope.operator;
    return (record) =>
      this.#call.setAside(dropLate.bind(undefined, copyIfPossible(record), this.#timestamp, this.watermark));
  }

  get reject(): LibraryContext['reject'] {
    const { reject } = this.#scope.operator;
    return (error, record) => this.#call.setAside(reject.bind(undefined, error, copyIfPossible(record)));
  }

  get forEachKey(): (state: string, visit: unknown) => void {
    return (state, visit) => {
      const call = this.#call;
      call.assertOpen();
      if (!call.isBroadcast) throw new UsageError('forEachKey is for the function that takes a broadcast stream');
      (call.visits ??= []).push({ state, visit: requireFunction(visit, 'forEachKey') });
    };
  }

  get timers(): Context['timers'] {
    return {
      event: new CallTimers(this.#call, this.#scope, 'event'),
      processing: new CallTimers(this.#call, this.#scope, 'processing'),
    };
  }
}

function unread(sideOutput: string): string {
  return `No step reads the side output "${sideOutput}". If its records are not wanted, send them to discard()`;
}

class CallTimers implements TimerControl {
  private readonly call: Call;
  private readonly scope: ProcessScope;
  private readonly kind: Timer['kind'];

  constructor(call: Call, scope: ProcessScope, kind: Timer['kind']) {
    this.call = call;
    this.scope = scope;
    this.kind = kind;
  }

  // A call that cannot be undone fails the job if it throws, so its timers need not wait for its end.
  set(when: number | Date): void {
    const time = toTimestamp(when);
    if (this.checkedCall().canBeUndone) this.call.onCommit(this.setNow.bind(this, time));
    else this.setNow(time);
  }

  delete(when: number | Date): void {
    const time = toTimestamp(when);
    if (this.checkedCall().canBeUndone) this.call.onCommit(this.deleteNow.bind(this, time));
    else this.deleteNow(time);
  }

  private setNow(time: number): void {
    const { call, scope, kind } = this;
    scope.timers![kind].set(call.key, call.hash, time);
    if (kind === 'processing') scope.operator.wakeAt(time);
  }

  private deleteNow(time: number): void {
    this.scope.timers![this.kind].delete(this.call.key, this.call.hash, time);
  }

  private checkedCall(): Call {
    const refusal = this.scope.refusals[this.kind] ?? (this.call.isBroadcast ? NO_KEY : undefined);
    if (refusal !== undefined) throw new UsageError(refusal);
    this.call.assertOpen();
    return this.call;
  }
}
