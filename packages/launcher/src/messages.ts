// What the launcher and a job's process say to each other.

import type { Failure, JobEvent } from '@millrace/core';

export interface StartRequest {
  readonly type: 'start';
  readonly bundleUrl: string;
  readonly parallelism?: number;
  readonly droppedRecordsDir?: string;
}

export type Request = StartRequest | { readonly type: 'cancel' };

export type Report =
  | { readonly type: 'event'; readonly event: JobEvent }
  /** The script threw, or ended in a way that is a mistake. */
  | { readonly type: 'script-failed'; readonly failure: Failure }
  /** The script called `process.exit()`, at the place that `stack` gives. */
  | { readonly type: 'exit-called'; readonly stack?: string }
  /** Whoever read the job's standard output has gone, so the job stops. */
  | { readonly type: 'output-closed' };

/** Libraries announce themselves with `process.send` too, so ours are marked. */
export interface ReportEnvelope {
  readonly millrace?: Report;
}

/** A pipe that carries nothing. The system closes it when the launcher's process dies, however it dies. */
export const lifelineFd = 4;
