// How a loop without rounds ends. Once its input has ended, each head sends a probe round, saying whether it has had a
// record since its last. A probe follows all that was sent before it, so if no head has, nothing is under way.

import * as frame from '../exchange/frame.ts';
import type { Sender } from '../exchange/sender.ts';

/** The probes that have come by the lanes from within a loop. */
export class Probes {
  /** By lane, oldest first: whether each was quiet. */
  private readonly arrived: ReadonlyMap<number, boolean[]>;

  constructor(lanes: readonly number[]) {
    this.arrived = new Map(lanes.map((lane) => [lane, []]));
  }

  get isComplete(): boolean {
    for (const probes of this.arrived.values()) if (probes.length === 0) return false;
    return true;
  }

  arrive(lane: number, tag: number): void {
    this.arrived.get(lane)!.push(tag === frame.QUIET_PROBE);
  }

  /** Takes the one that every lane has brought, and tells whether all of them were quiet. */
  take(): boolean {
    return Array.from(this.arrived.values(), (probes) => probes.shift()).every(Boolean);
  }
}

export function sendProbe(onward: readonly Sender[], isQuiet: boolean): void {
  for (const sender of onward) sender.loopSignal(isQuiet ? frame.QUIET_PROBE : frame.BUSY_PROBE);
}
