import type { Operator } from '@millrace/core';
import { Gate, type GateOptions } from '../exchange/gate.ts';
import type { Sender } from '../exchange/sender.ts';
import { Probes, sendProbe } from './probes.ts';

/** The input of a subtask inside a loop without rounds. A probe passes it once nothing more can come of its own accord. */
export class BodyGate extends Gate {
  private readonly onward: readonly Sender[];
  private readonly nodesInLoop: readonly number[];
  private readonly probes: Probes;
  private readonly openOutside: Set<number>;

  /** Steps that lead out of the loop may be chained to those in `nodesInLoop`. */
  constructor(options: GateOptions, onward: readonly Sender[], nodesInLoop: readonly number[]) {
    super(options);
    const lanes = options.channels.map((_, lane) => lane);
    this.onward = onward;
    this.nodesInLoop = nodesInLoop;
    this.probes = new Probes(lanes.filter((lane) => options.channels[lane].isInLoop));
    this.openOutside = new Set(lanes.filter((lane) => !options.channels[lane].isInLoop));
  }

  hasNews(): boolean {
    return this.probes.isComplete && this.openOutside.size === 0 && !this.hasWorkAhead();
  }

  takeNews(): void {
    const { flow } = this.options;
    for (const operator of this.chain.operators.values()) flow.defer(() => operator.endBatch?.());
    flow.defer(() => this.hasWorkAhead() || sendProbe(this.onward, this.probes.take()));
  }

  protected override takeLoopSignal(lane: number, tag: number): void {
    this.probes.arrive(lane, tag);
  }

  protected override end(lane: number): void {
    super.end(lane);
    this.openOutside.delete(lane);
  }

  private hasWorkAhead(): boolean {
    return this.nodesInLoop.some((node) => isWorking(this.chain.operators.get(node)));
  }
}

function isWorking(operator: Operator | undefined): boolean {
  return operator?.isWorking?.() === true || Number.isFinite(operator?.status?.().nextProcessingTime);
}
