import { describeDropped } from '@millrace/core';
import type { LocatedJobEvent } from '@millrace/launcher';

/** Gives the remedy in SQL's terms, if the event says that a job has dropped late rows. */
export function describeLateRows(event: LocatedJobEvent): string | undefined {
  if (event.type !== 'finished' || event.result.hadFinished || event.result.lateRecords === 0) return undefined;
  const { lateRecords, sufficientOutOfOrderness, droppedRecordsFile } = event.result;
  // SQL's watermark is a millisecond ahead of the engine's.
  const seconds = Math.ceil(((sufficientOutOfOrderness ?? 0) + 1) / 1000);
  return [
    `Dropped ${lateRecords.toLocaleString('en')} ${lateRecords === 1 ? 'row' : 'rows'} as late. A WATERMARK that is ` +
      `INTERVAL '${seconds}' SECOND behind, or SET 'execution.runtime-mode' = 'batch', would have kept them all.`,
    describeDropped({ ...event.result, lateRecords: 0 }) ?? `The dropped records are in ${droppedRecordsFile}`,
  ].join('\n');
}
