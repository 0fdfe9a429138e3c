import { formatDuration } from './duration.ts';
import type { JobResult } from './report.ts';

/** The exit code of a run that finished but dropped late records. */
export const EXIT_LATE_RECORDS = 3;

/** What to tell the user about a finished job's dropped records, if it has any. */
export function describeDropped(result: JobResult): string | undefined {
  const { lateRecords, skippedRecords, droppedRecordsFile, sufficientOutOfOrderness } = result;
  const records = (count: number): string => `${count.toLocaleString('en')} ${count === 1 ? 'record' : 'records'}`;
  const lines: string[] = [];
  if (lateRecords > 0) {
    const bound = formatDuration(sufficientOutOfOrderness ?? 0);
    lines.push(`Dropped ${records(lateRecords)} as late. { outOfOrderness: '${bound}' } would have kept them all.`);
  }
  if (skippedRecords > 0) lines.push(`Skipped ${records(skippedRecords)} that made an operator throw.`);
  return lines.length > 0 ? [...lines, `The dropped records are in ${droppedRecordsFile}`].join('\n') : undefined;
}
