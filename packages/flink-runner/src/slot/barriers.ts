import type { Barrier } from '@millrace/runtime/hosting';

/** The coordinator says what a barrier is for, and Flink says when it has reached a vertex. Either may come first. */
export class Barriers {
  private readonly announced = new Map<number, Barrier>();
  /** By vertex, the last barrier that reached it. */
  private readonly reached = new Map<number, number>();
  private readonly vertexCount: number;
  private readonly pass: (vertex: number, barrier: Barrier) => void;

  constructor(vertexCount: number, pass: (vertex: number, barrier: Barrier) => void) {
    this.vertexCount = vertexCount;
    this.pass = pass;
  }

  announce(barrier: Barrier): void {
    const passedByAll = this.reached.size === this.vertexCount ? Math.min(...this.reached.values()) : 0;
    for (const id of this.announced.keys()) if (id <= passedByAll) this.announced.delete(id);
    this.announced.set(barrier.id, barrier);
    for (const [vertex, id] of this.reached) if (id === barrier.id) this.pass(vertex, barrier);
  }

  reach(vertex: number, id: number): void {
    this.reached.set(vertex, id);
    const barrier = this.announced.get(id);
    if (barrier) this.pass(vertex, barrier);
  }
}
