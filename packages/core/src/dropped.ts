import { formatDuration } from './duration.ts';
import type { JobResult } from './report.ts';

/** The exit code of a run that finished but dropped late records. */
export const EXIT_LATE_RECORDS = 3;

export const LATE_IN_A_LOOP =
  'A record that goes round a loop can fall behind the watermark by any amount. Let outOfOrderness or allowedLateness ' +
  'cover that too, or leave outOfOrderness out if the input ends.';

export type JobLanguage = 'typescript' | 'sql';

/** What to tell the user about a finished job's dropped records, if it has any, in its own terms. */
export function describeDropped(result: JobResult, language: JobLanguage = 'typescript'): string | undefined {
  const { lateRecords, skippedRecords, droppedRecordsFile, sufficientOutOfOrderness } = result;
  const counted = (count: number): string =>
    `${count.toLocaleString('en')} ${language === 'sql' ? 'row' : 'record'}${count === 1 ? '' : 's'}`;
  const lines: string[] = [];
  if (lateRecords > 0)
    lines.push(`Dropped ${counted(lateRecords)} as late. ${remedy(sufficientOutOfOrderness, language)}`);
  if (skippedRecords > 0) lines.push(`Skipped ${counted(skippedRecords)}.`);
  return lines.length > 0 ? [...lines, `The dropped records are in ${droppedRecordsFile}`].join('\n') : undefined;
}

function remedy(outOfOrderness: number | undefined, language: JobLanguage): string {
  if (outOfOrderness === undefined) return LATE_IN_A_LOOP;
  const bound =
    language === 'sql' ? remedyInSql(outOfOrderness) : `{ outOfOrderness: '${formatDuration(outOfOrderness)}' }`;
  return `${bound} would have kept them all.`;
}

function remedyInSql(outOfOrderness: number): string {
  // SQL's watermark is a millisecond ahead of the engine's.
  const seconds = Math.ceil((outOfOrderness + 1) / 1000);
  return `A WATERMARK that is INTERVAL '${seconds}' SECOND behind, or SET 'execution.runtime-mode' = 'batch',`;
}
