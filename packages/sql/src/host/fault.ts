import { toFailure } from '@millrace/core';
import type { Statement } from '../parse/statement-nodes.ts';
import type { Outcome } from '../session/outcome.ts';
import { withSecretsMasked } from '../session/secrets.ts';
import type { Session } from '../session/session.ts';
import { locate, SqlError } from '../sql-error.ts';

export interface Fault {
  readonly message: string;
  readonly location?: { file: string; line: number; column: number; lineText?: string };
}

const LONGEST_LINE_SHOWN = 1000;

export function faultOf(error: unknown): Fault {
  if (!(error instanceof SqlError)) return { message: toFailure(error).message };
  const { reason: message, line, column, lineText: text = '' } = error;
  if (line === undefined || column === undefined) return { message };
  return {
    message,
    location: { file: 'script.sql', line, column, lineText: text.length > LONGEST_LINE_SHOWN ? undefined : text },
  };
}

export function refuse(message: string, statement: Statement, script: string): never {
  throw locate(new SqlError(message, statement.at), withSecretsMasked(script));
}

/** Whatever goes wrong has a place, if only that of its statement. */
export function execute(session: Session, statement: Statement, script: string): Promise<Outcome> {
  return session.execute(statement, script).catch((error: unknown) => {
    if (error instanceof SqlError) throw error;
    return refuse(toFailure(error).message, statement, script);
  });
}

export function located<T>(script: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw locate(error, withSecretsMasked(script));
  }
}
