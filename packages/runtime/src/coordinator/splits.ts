import { encodeValue, JobFailedError, type PlanNode, type Position, type Source, toFailure } from '@millrace/core';
import type { AssignedSplit, Origin } from '../deployment.ts';
import type { Topology } from '../topology.ts';

/** The splits of all of a job's sources: who reads each, and what a record's origin means. */
export class Splits {
  /** By vertex and subtask. */
  readonly assigned: AssignedSplit[][][];
  readsInTurn = false;
  private readonly byId: { readonly source: Source<unknown>; readonly split: unknown; readonly index: number }[] = [];
  private readonly topology: Topology;

  constructor(topology: Topology) {
    this.topology = topology;
    this.assigned = topology.vertices.map(({ parallelism }) => Array.from({ length: parallelism }, () => []));
  }

  async enumerate(): Promise<void> {
    for (const vertex of this.topology.vertices) {
      const node = this.topology.plan.nodes[vertex.nodes[0]];
      if (node.work.kind !== 'source') continue;
      const { source } = node.work;
      try {
        const splits = await source.splits(vertex.parallelism);
        splits.forEach((split, index) => {
          const id = this.byId.push({ source, split, index }) - 1;
          this.assigned[vertex.index][index % vertex.parallelism].push({ id, encoded: encodeValue(split, 'split') });
        });
        this.readsInTurn ||= source.bounded && splits.length > vertex.parallelism;
      } catch (error) {
        throw sourceFailure(node, vertex.id, error);
      }
    }
  }

  /** Names a subtask's lane: one of its splits or, away from a source, a channel. */
  describeLane(vertex: number, subtask: number, lane: number): string {
    const assigned = this.assigned[vertex][subtask][lane] as AssignedSplit | undefined;
    return assigned ? this.describe(assigned.id) : `input channel ${lane}`;
  }

  locate({ split: id, index }: Origin): Position | undefined {
    if (!(id in this.byId)) return undefined;
    const { source, split } = this.byId[id];
    try {
      if (source.locate) return source.locate(split, index);
    } catch {
      // The file may be gone by now, which must not hide what is being reported.
    }
    return { split: this.describe(id), index };
  }

  private describe(id: number): string {
    const { source, split, index } = this.byId[id];
    return source.describe?.(split) ?? `${source.name} split ${index}`;
  }
}

function sourceFailure({ name, declaration }: PlanNode, vertexId: string, cause: unknown): JobFailedError {
  return new JobFailedError(
    { ...toFailure(cause), operator: name, vertexId, declaredAt: declaration.stack },
    { cause },
  );
}
