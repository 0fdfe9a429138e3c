import type { Barrier } from '../deployment.ts';
import type { ArrivedBarrier } from '../exchange/alignment.ts';
import { Gate, type GateOptions } from '../exchange/gate.ts';
import type { PipeIn, PipeOut } from '../exchange/pipes.ts';
import type { Exchange, Vertex } from '../topology.ts';

/**
 * Carries one thread's frames to and from other machines, and aligns barriers, which therefore are not in the frames.
 * It requests a barrier of a subtask when it has delivered all the frames before it, and none after.
 */
export interface Network {
  /** Each write is a whole frame. */
  pipeTo(exchange: Exchange, consumer: number): PipeIn;
  pipeFrom(exchange: Exchange, producer: number): PipeOut;
  /** The subtask has written all the frames that come before its snapshot, and none that come after. */
  barrierPassed(vertex: Vertex): void;
}

export class NetworkGate extends Gate {
  private readonly requestedBarriers: Barrier[];

  constructor(options: GateOptions, requestedBarriers: Barrier[]) {
    super(options);
    this.requestedBarriers = requestedBarriers;
  }

  override hasBarrier(): boolean {
    return this.requestedBarriers.length > 0 && !this.isReady();
  }

  override takeBarrier(): ArrivedBarrier {
    return { barrier: this.requestedBarriers.shift()!, reachedAt: Date.now() };
  }
}
