// A channel within a loop carries each round between ROUND_BEGINS and ROUND_ENDS, and then END. The first round needs
// no announcing. Input from outside the loop is stored, and is read again in each round.

import type { Loop, Side } from '@millrace/core';
import { BatchGate } from '../batch/batch-gate.ts';
import { sideOf } from '../batch/stage.ts';
import * as frame from '../exchange/frame.ts';
import type { GateOptions } from '../exchange/gate.ts';
import type { Sender } from '../exchange/sender.ts';

/** The input of a subtask in a loop with rounds. */
export class RoundGate extends BatchGate {
  round = 1;
  /** The head is `deciding` until it has read whether another round is wanted; others wait to be told. */
  private phase: 'reading' | 'deciding' | 'waiting' | 'leaving' | 'over' = 'reading';
  private readonly loop: Loop;
  private readonly onward: readonly Sender[];

  /** `onward` are the senders that stay within the loop. */
  constructor(options: GateOptions, readsFirst: Side | undefined, loop: Loop, onward: readonly Sender[]) {
    super(options, readsFirst);
    this.loop = loop;
    this.onward = onward;
  }

  override get isExhausted(): boolean {
    return this.phase === 'over';
  }

  beginTurn(): void {
    this.loop.round = this.round;
  }

  override hasNews(): boolean {
    if (this.phase === 'deciding' && this.agenda.length === 1) return true;
    return super.hasNews() || (this.agenda.length === 0 && (this.phase === 'reading' || this.phase === 'leaving'));
  }

  override takeNews(): void {
    if (super.hasNews()) super.takeNews();
    else if (this.phase === 'reading') this.endRound();
    else if (this.phase === 'leaving') this.phase = 'over';
    else if (this.chain.headOperator!.endsLoop!()) this.phase = 'leaving';
    else this.beginRound();
  }

  protected override isBlocked(lane: number): boolean {
    return this.phase === 'waiting' ? this.options.channels[lane].stored !== undefined : super.isBlocked(lane);
  }

  protected override takeLoopSignal(lane: number, tag: number): void {
    if (tag === frame.ROUND_ENDS) this.agenda[0].lanes.delete(lane);
    else if (this.phase === 'waiting') {
      this.agenda = this.agendaOf((lane) => this.reopen(lane));
      this.beginRound();
    }
  }

  protected override end(lane: number): void {
    if (this.phase === 'waiting') this.phase = 'over';
    else this.agenda[0].lanes.delete(lane);
  }

  private beginRound(): void {
    this.phase = 'reading';
    this.loop.round = ++this.round;
    for (const sender of this.onward) sender.loopSignal(frame.ROUND_BEGINS);
  }

  private endRound(): void {
    const { flow, channels } = this.options;
    for (const operator of this.chain.operators.values()) {
      flow.defer(() => operator.endBatch?.());
      flow.defer(() => operator.finish?.());
    }
    flow.defer(() => this.onward.forEach((sender) => sender.loopSignal(frame.ROUND_ENDS)));
    this.agenda = this.agendaOf((lane) => channels[lane].isFeedback);
    this.phase = this.agenda.length > 0 ? 'deciding' : 'waiting';
  }

  /** Tells whether the lane is read in the next round. */
  private reopen(lane: number): boolean {
    const { stored, route } = this.options.channels[lane];
    if (stored && this.chain.headOperator?.keepsInput?.(sideOf(route))) return false;
    stored?.rewind();
    return true;
  }
}
