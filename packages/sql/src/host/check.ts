import { spansOfStatements } from '../parse/parse.ts';
import type { Statement } from '../parse/statement-nodes.ts';
import { type Session, statementsOf } from '../session/session.ts';
import type { Span } from '../sql-error.ts';
import { execute, type Fault, faultOf } from './fault.ts';
import { planOf } from './program.ts';

interface Check {
  readonly statements: (Span & { readonly plan?: string })[];
  readonly fault?: Fault;
}

/** For an editor. It changes the session, so the caller must not keep that. */
export async function checkScript(session: Session, script: string): Promise<Check> {
  const statements: Check['statements'] = spansOfStatements(script);
  try {
    for (const [i, statement] of statementsOf(script).entries()) {
      if (loadsCode(statement)) break;
      const outcome = await execute(session, statement, script);
      if (outcome.kind === 'job') statements[i] = { ...statements[i], plan: planOf(outcome.job) };
    }
    return { statements };
  } catch (error) {
    return { statements, fault: faultOf(error) };
  }
}

function loadsCode(statement: Statement): boolean {
  return statement.kind === 'create-function' || (statement.kind === 'alter' && statement.action.kind === 'body');
}
