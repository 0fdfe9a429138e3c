import { formatDuration } from './duration.ts';
import type { JobResult } from './report.ts';

/** The exit code of a run that finished but dropped late records. */
export const EXIT_LATE_RECORDS = 3;

export type JobLanguage = 'typescript' | 'sql';

/** What to tell the user about a finished job's dropped records, if it has any, in its own terms. */
export function describeDropped(result: JobResult, language: JobLanguage = 'typescript'): string | undefined {
  const { lateRecords, skippedRecords, droppedRecordsFile, sufficientOutOfOrderness = 0 } = result;
  const counted = (count: number): string =>
    `${count.toLocaleString('en')} ${language === 'sql' ? 'row' : 'record'}${count === 1 ? '' : 's'}`;
  const lines: string[] = [];
  if (lateRecords > 0) {
    const remedy =
      language === 'sql'
        ? remedyInSql(sufficientOutOfOrderness)
        : `{ outOfOrderness: '${formatDuration(sufficientOutOfOrderness)}' }`;
    lines.push(`Dropped ${counted(lateRecords)} as late. ${remedy} would have kept them all.`);
  }
  if (skippedRecords > 0) lines.push(`Skipped ${counted(skippedRecords)} that made an operator throw.`);
  return lines.length > 0 ? [...lines, `The dropped records are in ${droppedRecordsFile}`].join('\n') : undefined;
}

function remedyInSql(outOfOrderness: number): string {
  // SQL's watermark is a millisecond ahead of the engine's.
  const seconds = Math.ceil((outOfOrderness + 1) / 1000);
  return `A WATERMARK that is INTERVAL '${seconds}' SECOND behind, or SET 'execution.runtime-mode' = 'batch',`;
}
