import { spansOfStatements } from '../parse/parse.ts';
import type { Statement } from '../parse/statement-nodes.ts';
import { type Session, statementsOf } from '../session/session.ts';
import type { Span } from '../sql-error.ts';
import { execute, type Fault, faultOf } from './fault.ts';

/** For an editor. It changes the session, so the caller must not keep that. */
export async function checkScript(session: Session, script: string): Promise<{ statements: Span[]; fault?: Fault }> {
  const statements = spansOfStatements(script);
  try {
    for (const statement of statementsOf(script)) {
      if (loadsCode(statement)) break;
      await execute(session, statement, script);
    }
    return { statements };
  } catch (error) {
    return { statements, fault: faultOf(error) };
  }
}

function loadsCode(statement: Statement): boolean {
  return statement.kind === 'create-function' || (statement.kind === 'alter' && statement.action.kind === 'body');
}
