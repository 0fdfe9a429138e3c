import { toFailure } from '@millrace/core';
import type { Statement } from '../parse/statement-nodes.ts';
import type { Outcome } from '../session/outcome.ts';
import type { Session } from '../session/session.ts';
import { locate, SqlError } from '../sql-error.ts';

export interface Fault {
  readonly message: string;
  readonly line?: number;
  readonly column?: number;
}

export function faultOf(error: unknown): Fault {
  if (!(error instanceof SqlError)) return { message: toFailure(error).message };
  return { message: error.reason, line: error.line, column: error.column };
}

export function refuse(message: string, statement: Statement, script: string): never {
  throw locate(new SqlError(message, statement.at), script);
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
    throw locate(error, script);
  }
}
