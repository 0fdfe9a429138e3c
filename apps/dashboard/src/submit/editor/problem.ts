import { ApiError, type CodeLocation } from '@millrace/protocol/client';

/** What the server calls a text that it is sent. */
const SENT_FILE = 'job.ts';
const SENT_SQL = 'script.sql';
/** The place and the excerpt that a fault in SQL comes with. The editor shows both itself. */
const SQL_TRIMMINGS = /^Line \d+, column \d+: |\n {2}.*\n +\^+$/g;

export type Place = Pick<CodeLocation, 'line' | 'column'>;

export interface Problem {
  readonly message: string;
  /** Unless it is in a file that the text imports, or nowhere in particular. */
  readonly place?: Place;
}

/** An error that a text gave when it was run, which says nothing of that text once it has been edited. */
export interface SourceFailure {
  readonly source: string;
  readonly problem: Problem;
}

export function problemOf({ message, location }: { message: string; location?: CodeLocation }): Problem {
  if (location?.file === SENT_SQL) return { message: message.replace(SQL_TRIMMINGS, ''), place: location };
  if (location?.file !== SENT_FILE) return { message };
  return { message: message.replace(`${SENT_FILE}:${location.line}:${location.column}: `, ''), place: location };
}

export function failureIn(source: string, error: Error): SourceFailure | undefined {
  const problem = error instanceof ApiError ? problemOf(error) : undefined;
  return problem?.place && { source, problem };
}
