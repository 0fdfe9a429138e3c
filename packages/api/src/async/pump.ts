// The part of an async step that runs within the subtask's turns: it hands on what calls have produced in between, and
// holds the input while the step has no room. Since nothing else emits, a checkpoint never finds a request half done.

import { type Flow, NO_SPLIT, type OperatorContext, type Output } from '@millrace/core';
import { copyOrigin, type Origin } from './request.ts';
import { NO_RESULTS } from './results.ts';

export interface PumpWork {
  /** Does one thing, such as emitting a watermark or one request's results. False if there is none to do. */
  step(): boolean;
  isFull(): boolean;
  isEmpty(): boolean;
}

const AT_ONCE = Promise.resolve();

export class Pump {
  private readonly flow: Flow;
  private readonly wakeSoon: () => void;
  private readonly output: Output;
  private readonly work: PumpWork;
  /** That of the record that the steps before this one are in the middle of. */
  private readonly interrupted: Origin = { split: NO_SPLIT, indexInSplit: 0, keyHash: 0 };
  /** Also while it is paused or waiting. */
  private isRunning = false;
  /** Whether a step may have become possible since the last one that was not. */
  private hasNews = false;
  private isFinishing = false;
  private endWait: (() => void) | undefined;
  private results = NO_RESULTS;
  private emitted = 0;
  private timestamp = NaN;
  private isInputIdle = false;
  private isOutputIdle = false;

  constructor({ flow, wakeSoon }: OperatorContext, output: Output, work: PumpWork) {
    this.flow = flow;
    this.wakeSoon = wakeSoon;
    this.output = output;
    this.work = work;
  }

  /** Whether all that the step has been given has gone on. */
  get isClear(): boolean {
    return !this.isRunning && this.work.isEmpty();
  }

  /** There is a step to do. It may be called between turns. */
  notify(): void {
    if (this.hasNews) return;
    this.hasNews = true;
    if (this.endWait) this.endWait();
    else this.wakeSoon();
  }

  /** For the end of `record`. It emits nothing yet, because another branch may still need the record's origin. */
  holdInputIfFull(): void {
    if (!this.work.isFull() || !this.begin()) return;
    this.wait();
  }

  /** The results go out before the next step. */
  emitAll(results: readonly unknown[], timestamp: number): void {
    if (results.length === 1) return this.output.record(results[0], timestamp);
    this.results = results;
    this.emitted = 0;
    this.timestamp = timestamp;
  }

  readonly run = (): void => {
    if (this.begin()) this.loop();
  };

  readonly finish = (): void => {
    this.isFinishing = true;
    this.run();
  };

  /** A stream with results still to come is not idle. */
  readonly idle = (isIdle: boolean): void => {
    this.isInputIdle = isIdle;
    if (!isIdle || this.isClear) this.passIdleness();
  };

  private begin(): boolean {
    if (this.isRunning) return false;
    copyOrigin(this.flow, this.interrupted);
    return (this.isRunning = true);
  }

  private readonly loop = (): void => {
    const { flow, work } = this;
    this.endWait = undefined;
    this.hasNews = true;
    do if (--flow.budget < 0 && flow.mustPause()) return flow.defer(this.loop);
    while (this.emitNext() || work.step());
    this.hasNews = false;
    if (this.isFinishing ? !work.isEmpty() : work.isFull()) return this.wait();
    this.isRunning = this.isFinishing = false;
    copyOrigin(this.interrupted, flow);
    if (work.isEmpty()) this.passIdleness();
  };

  private wait(): void {
    this.flow.waitFor(this.hasNews ? AT_ONCE : new Promise<void>((resolve) => (this.endWait = resolve)));
    this.flow.defer(this.loop);
  }

  private emitNext(): boolean {
    const { results } = this;
    if (this.emitted >= results.length) return false;
    const result = results[this.emitted++];
    if (this.emitted === results.length) this.results = NO_RESULTS;
    this.output.record(result, this.timestamp);
    return true;
  }

  private passIdleness(): void {
    if (this.isOutputIdle !== this.isInputIdle) this.output.idle((this.isOutputIdle = this.isInputIdle));
  }
}
