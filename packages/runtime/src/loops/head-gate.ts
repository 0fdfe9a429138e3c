import { END_OF_TIME } from '@millrace/core';
import type { Barrier } from '../deployment.ts';
import type { ArrivedBarrier } from '../exchange/alignment.ts';
import { Gate, type GateOptions } from '../exchange/gate.ts';
import type { Sender } from '../exchange/sender.ts';
import { Probes, sendProbe } from './probes.ts';

/**
 * The input of the head of a loop without rounds. A barrier is sent on as soon as the loop's own input has brought it,
 * and the head takes its snapshot when it has come back.
 */
export class HeadGate extends Gate {
  private readonly senders: readonly Sender[];
  private readonly onward: readonly Sender[];
  private readonly requestedBarriers: readonly Barrier[];
  private readonly feedback: readonly number[];
  private readonly entering: readonly number[];
  private readonly probes: Probes;
  private openEntering: number;
  /** The first quiet probe ends time, which may set off more records. The next ends the loop. */
  private phase: 'entering' | 'probing' | 'probing after time' | 'ended' = 'entering';
  private barrier: 'none' | 'under way' | 'back' = 'none';
  private recordsAtProbe = -1;
  private readonly isEndless: boolean;

  /** `isEndless` is whether the loop's input comes from a source that does not end. */
  constructor(
    options: GateOptions,
    senders: readonly Sender[],
    onward: readonly Sender[],
    requested: readonly Barrier[],
    isEndless: boolean,
  ) {
    super(options);
    const lanes = options.channels.map((_, lane) => lane);
    this.senders = senders;
    this.onward = onward;
    this.isEndless = isEndless;
    this.requestedBarriers = requested;
    this.feedback = lanes.filter((lane) => options.channels[lane].isFeedback);
    this.entering = lanes.filter((lane) => !options.channels[lane].isFeedback);
    this.openEntering = this.entering.length;
    this.probes = new Probes(this.feedback);
  }

  hasNews(): boolean {
    if (this.barrier !== 'none') return this.barrier === 'back';
    if (this.phase === 'ended') return false;
    if (this.dueBarrier()) return true;
    return this.phase === 'entering' ? this.openEntering === 0 : this.probes.isComplete;
  }

  takeNews(): void {
    const due = this.dueBarrier();
    if (this.barrier === 'back') this.holdFeedback(false);
    else if (due) {
      this.holdFeedback(true);
      for (const sender of this.senders) sender.barrier(due);
    } else this.probe();
  }

  override takeBarrier(): ArrivedBarrier {
    if (this.barrier === 'under way') this.barrier = 'back';
    return super.takeBarrier();
  }

  /** What returns goes first, so that the loop fills no faster than it empties; but a barrier must get in. */
  protected override isBlocked(lane: number): boolean {
    if (super.isBlocked(lane)) return true;
    if (this.options.channels[lane].isFeedback) return false;
    if (this.barrier !== 'none') return true;
    return this.requestedBarriers.length === 0 && this.feedback.some((back) => this.canRead(back));
  }

  protected override takeLoopSignal(lane: number, tag: number): void {
    this.probes.arrive(lane, tag);
  }

  protected override end(lane: number): void {
    super.end(lane);
    if (!this.options.channels[lane].isFeedback) this.openEntering--;
  }

  /** With its input ended, the head starts barriers as a source does. */
  private dueBarrier(): Barrier | undefined {
    return this.alignment.broughtBy(this.entering) ?? (this.openEntering === 0 ? this.requestedBarriers[0] : undefined);
  }

  private holdFeedback(isHeld: boolean): void {
    this.barrier = isHeld ? 'under way' : 'none';
    this.chain.headOperator!.holdFeedback!(isHeld);
  }

  private probe(): void {
    const wasQuiet = this.phase !== 'entering' && this.probes.take();
    if (wasQuiet && this.phase === 'probing after time') {
      this.phase = 'ended';
      this.chain.headOperator!.loopEnded!();
      return this.senders.forEach((sender) => sender.end());
    }
    // Other heads may have input for ever, and time must not wait for this one.
    if (this.phase === 'entering' && this.isEndless) for (const sender of this.senders) sender.idle(true);
    if (wasQuiet) for (const sender of this.senders) sender.watermark(END_OF_TIME);
    if (wasQuiet || this.phase === 'entering') this.phase = wasQuiet ? 'probing after time' : 'probing';
    sendProbe(this.onward, !wasQuiet && this.recordsIn === this.recordsAtProbe);
    this.recordsAtProbe = this.recordsIn;
  }
}
