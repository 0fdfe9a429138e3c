import { ApiError, type CodeLocation } from '@millrace/protocol/client';

/** What the server calls a text that it is sent. */
const SENT_FILES = ['job.ts', 'script.sql'];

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
  if (!location || !SENT_FILES.includes(location.file)) return { message };
  return { message: message.replace(`${location.file}:${location.line}:${location.column}: `, ''), place: location };
}

export function failureIn(source: string, error: Error): SourceFailure | undefined {
  const problem = error instanceof ApiError ? problemOf(error) : undefined;
  return problem?.place && { source, problem };
}
