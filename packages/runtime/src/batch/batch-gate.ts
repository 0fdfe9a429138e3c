import type { Extent, Side } from '@millrace/core';
import type { Chain } from '../chain/chain.ts';
import { Gate, type GateOptions } from '../exchange/gate.ts';
import { sideOf } from './stage.ts';

/**
 * Reads one input to its end before the other, and stored channels one after another, so that the order of records is
 * the same in every run. Time stands still until the end of input.
 */
export class BatchGate extends Gate {
  /** The inputs not yet read to their end, each with its unfinished lanes. */
  protected agenda: { readonly side: Side; readonly lanes: Set<number> }[];
  private readonly readsFirst: Side;

  constructor(options: GateOptions, readsFirst: Side = 'second') {
    super(options);
    this.readsFirst = readsFirst;
    this.agenda = this.agendaOf((lane) => !options.channels[lane].isFeedback);
  }

  override get isExhausted(): boolean {
    return this.agenda.length === 0;
  }

  /** Latency means nothing here. */
  override connect(chain: Chain): void {
    super.connect(chain, () => {});
  }

  extent(): Extent {
    const total = this.options.channels.reduce((sum, { stored }) => sum + (stored?.length ?? 0), 0);
    return { read: this.bytesIn, total };
  }

  hasNews(): boolean {
    return this.agenda[0]?.lanes.size === 0;
  }

  takeNews(): void {
    const { side } = this.agenda.shift()!;
    this.chain.headOperator?.inputEnded?.(side);
  }

  protected agendaOf(includes: (lane: number) => boolean): BatchGate['agenda'] {
    const sides: Side[] = this.readsFirst === 'first' ? ['first', 'second'] : ['second', 'first'];
    const lanesOf = (side: Side): number[] =>
      this.options.channels.flatMap(({ route }, lane) => (sideOf(route) === side && includes(lane) ? lane : []));
    return sides.map((side) => ({ side, lanes: new Set(lanesOf(side)) })).filter(({ lanes }) => lanes.size > 0);
  }

  protected override isBlocked(lane: number): boolean {
    const lanes = this.agenda[0]?.lanes;
    if (!lanes?.has(lane)) return true;
    return this.options.channels[lane].stored !== undefined && lanes.values().next().value !== lane;
  }

  protected override advance(): void {}

  protected override end(lane: number): void {
    super.end(lane);
    this.agenda[0].lanes.delete(lane);
  }
}
