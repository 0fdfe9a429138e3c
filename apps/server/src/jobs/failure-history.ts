import type { GraphVertex, JobGraph } from '@millrace/core';
import type { JobFailure } from '@millrace/protocol';

const KEPT = 32;

interface PastFailure {
  readonly failure: JobFailure;
  readonly time: number;
  readonly vertex: GraphVertex | undefined;
}

/** The failures that a job restarted after, and the one that ended it. */
export class FailureHistory {
  count = 0;
  /** Newest first. */
  recent: readonly PastFailure[] = [];

  note(failure: JobFailure, time: number, graph: JobGraph | undefined): void {
    const vertex = graph?.vertices.find(({ id }) => id === failure.vertexId);
    this.recent = [{ failure, time, vertex }, ...this.recent].slice(0, KEPT);
    this.count++;
  }
}
