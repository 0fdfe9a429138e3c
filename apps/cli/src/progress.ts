// What `run` says on standard error about a job's course.

import {
  describeDropped,
  describeFailure,
  formatDuration,
  type JobLanguage,
  type JobSample,
  type RestoreReport,
} from '@millrace/core';
import type { JobOutcome, LocatedJobEvent } from '@millrace/launcher';
import { progressDisplay } from './batch-progress.ts';
import { shortenPaths } from './format-failure.ts';
import { clearStatus } from './output/status-line.ts';

export class Progress {
  /** Of the latest execution. */
  #checkpointDir: string | null = null;
  #isResumable = false;
  #accumulators: JobSample['accumulators'] = {};
  #showProgress: ReturnType<typeof progressDisplay> | undefined;
  readonly #language: JobLanguage | undefined;

  constructor(language?: JobLanguage) {
    this.#language = language;
  }

  describeEvent(event: LocatedJobEvent): string | undefined {
    if (event.type !== 'sample') clearStatus();
    switch (event.type) {
      case 'started':
        this.#checkpointDir = event.recovery.checkpointDir && shortenPaths(event.recovery.checkpointDir);
        this.#isResumable = event.recovery.checkpoints !== null && this.#checkpointDir !== null;
        this.#showProgress = progressDisplay(event.graph);
        return undefined;
      case 'sample':
        this.#accumulators = event.sample.accumulators;
        if (event.sample.batch) this.#showProgress?.(event.sample.batch);
        return undefined;
      case 'restored':
        return describeRestore(event.report);
      case 'warning':
        return `Warning: ${event.message}`;
      case 'restarting': {
        const { location } = event.failure;
        const [cause] = describeFailure(event.failure).split('\n');
        const place = location ? ` (${shortenPaths(location.file)}:${location.line}:${location.column})` : '';
        return `Restarting in ${formatDuration(event.delayMs)}: ${cause}${place}`;
      }
      case 'finished':
        if (!event.result.hadFinished) {
          return (
            [describeAccumulators(this.#accumulators), describeDropped(event.result, this.#language)]
              .filter(Boolean)
              .join('\n') || undefined
          );
        }
        return `"${event.result.name}" has finished already, so nothing is run. To run it anew, use another checkpoint folder than ${this.#checkpointDir}.`;
      default:
        return undefined;
    }
  }

  describeSuspending(): string | undefined {
    return this.#isResumable ? 'Taking a last checkpoint. Press Ctrl-C again to stop at once.' : undefined;
  }

  describeCancel({ checkpoint, suspendFailure }: Extract<JobOutcome, { state: 'CANCELED' }>): string | undefined {
    if (!this.#isResumable) return undefined;
    const how = `Run the same command again to resume from ${this.#checkpointDir}.`;
    if (checkpoint) return `Stopped at checkpoint ${checkpoint.checkpointId}. ${how}`;
    return `Stopped without a last checkpoint. ${suspendFailure === undefined ? '' : `${suspendFailure}. `}${how}`;
  }
}

export function describeOrigin({ from, checkpointId, isSavepoint }: RestoreReport): string {
  const paths = from.map(shortenPaths).join(' and ');
  if (from.length > 1) return paths;
  return isSavepoint ? `the savepoint ${paths}` : `checkpoint ${checkpointId} (${paths || 'in memory'})`;
}

function describeAccumulators(totals: JobSample['accumulators']): string | undefined {
  const rows = Object.entries(totals).map(([name, total]) => `- ${name}: ${total}`);
  return rows.length === 0 ? undefined : ['Accumulator results:', ...rows].join('\n');
}

function describeRestore(report: RestoreReport): string {
  const dropped = report.steps
    .filter(({ outcome }) => outcome === 'dropped')
    .map(({ name, uid, state }) => `Dropped the state ${state === null ? '' : `"${state}" `}of "${uid ?? name}"`);
  return [`Resuming from ${describeOrigin(report)}`, ...dropped].join('\n');
}
