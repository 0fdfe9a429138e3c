// One statement of a gateway's session.

import type { SqlJob } from '../job/job.ts';
import type { Statement } from '../parse/statement-nodes.ts';
import type { Cell, Outcome } from '../session/outcome.ts';
import { type Session, statementsOf } from '../session/session.ts';
import { SqlError } from '../sql-error.ts';
import { type Heading, headingOf } from './columns.ts';
import { execute, refuse } from './fault.ts';
import { type Program, programOf } from './program.ts';

export type Settings = Readonly<Record<string, string>>;

export interface StatementInput {
  readonly script: string;
  /** For this statement alone. */
  readonly settings?: Settings;
  /** Begins each line with which a query's job gives a change. Without one, only what has no result is allowed. */
  readonly marker?: string;
}

export type Executed =
  | Extract<Outcome, { kind: 'done' | 'describe-jobs' | 'stop-job' }>
  | {
      readonly kind: 'rows';
      readonly heading: Heading;
      readonly rows: readonly (readonly Cell[])[];
      readonly isText: boolean;
    }
  | { readonly kind: 'insert'; readonly program: Program; readonly isBounded: boolean }
  | {
      readonly kind: 'query';
      readonly program: Program;
      readonly heading: Heading;
      readonly isUpdating: boolean;
      readonly isBounded: boolean;
    };

export function applySettings(session: Session, settings: Settings): void {
  for (const [key, value] of Object.entries(settings)) session.settings.set(key, value);
}

export async function runStatement(
  session: Session,
  { script, settings = {}, marker }: StatementInput,
): Promise<Executed> {
  const statements = statementsOf(script);
  if (statements.length === 0) throw new SqlError('There is no statement.');
  if (statements.length > 1)
    refuse('Send one statement at a time, or the whole script as a job.', statements[1], script);
  const { outcome, givenName } = await withSettings(session, settings, statements[0], script);
  if (outcome.kind === 'done') return outcome;
  if (marker === undefined)
    refuse('This statement has a result, so it cannot configure a session.', statements[0], script);
  if (outcome.kind === 'rows')
    return { kind: 'rows', heading: headingOf(outcome.columns), rows: outcome.rows, isText: outcome.isText ?? false };
  if (outcome.kind !== 'job') return outcome;

  const { results, isBounded } = outcome.job;
  const steps = [results ? runningOnce(outcome.job) : outcome.job];
  const program = programOf({ steps, format: results ? { marker } : 'jsonl', script, statements, givenName });
  if (!results) return { kind: 'insert', program, isBounded };
  return { kind: 'query', program, heading: headingOf(results.columns), isUpdating: results.isUpdating, isBounded };
}

async function withSettings(
  session: Session,
  settings: Settings,
  statement: Statement,
  script: string,
): Promise<{ outcome: Outcome; givenName: string | undefined }> {
  const own = Object.fromEntries(session.settings.entries());
  const changesOwn = statement.kind === 'set' || statement.kind === 'reset';
  if (!changesOwn) applySettings(session, settings);
  const outcome = await execute(session, statement, script);
  const givenName = session.settings.get('pipeline.name');
  if (!changesOwn) {
    session.settings.reset();
    applySettings(session, own);
  }
  return { outcome, givenName };
}

/** A restart would repeat changes that the client already has. */
function runningOnce(job: SqlJob): SqlJob {
  return { ...job, environment: { ...job.environment, checkpoints: false, restart: { strategy: 'none' } } };
}
