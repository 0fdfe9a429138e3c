import { copyValue, UsageError } from '@millrace/core';
import type { KeyedProcessContext, Timer, TimerControl } from '../process.ts';
import type { Call } from '../state/call.ts';
import type { Timers } from '../state/timers.ts';
import { toTimestamp } from './timestamps.ts';

/** What the calls of one subtask's `process` step share. */
export interface ProcessScope {
  readonly subtask: number;
  readonly timers: Readonly<Record<Timer['kind'], Timers>> | undefined;
  /** Why timers of a kind cannot be set, if so. */
  readonly refusals: Readonly<Partial<Record<Timer['kind'], string>>>;
  readonly wakeAt: (time: number) => void;
}

export class CallContext implements KeyedProcessContext<unknown, never> {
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
    return this.#scope.subtask;
  }

  get timers(): KeyedProcessContext<unknown, never>['timers'] {
    return {
      event: new CallTimers(this.#call, this.#scope, 'event'),
      processing: new CallTimers(this.#call, this.#scope, 'processing'),
    };
  }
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

  set(when: number | Date): void {
    const { call, scope, kind } = this;
    const [timers, time] = [this.timers(), toTimestamp(when)];
    call.onCommit(() => {
      timers.set(call.key, call.hash, time);
      if (kind === 'processing') scope.wakeAt(time);
    });
  }

  delete(when: number | Date): void {
    const { call } = this;
    const [timers, time] = [this.timers(), toTimestamp(when)];
    call.onCommit(() => timers.delete(call.key, call.hash, time));
  }

  private timers(): Timers {
    const refusal = this.scope.refusals[this.kind];
    if (refusal !== undefined) throw new UsageError(refusal);
    return this.scope.timers![this.kind];
  }
}
