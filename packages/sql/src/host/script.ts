// A whole script as one job, whose steps run one after the other.

import type { CatalogObject } from '../catalog/catalog.ts';
import type { Namespace } from '../catalog/namespace.ts';
import type { ScriptStep, SqlJob } from '../job/job.ts';
import type { Insert, ObjectKind, Statement, StatementSet } from '../parse/statement-nodes.ts';
import type { Outcome } from '../session/outcome.ts';
import { type Session, statementsOf } from '../session/session.ts';
import { SqlError } from '../sql-error.ts';
import { execute, located, refuse } from './fault.ts';
import { type Program, programOf } from './program.ts';
import { applySettings, type Settings } from './statement.ts';

const NEVER_REACHED =
  'This statement would never be reached, as an earlier one never ends. Move it up, or submit it by itself.';
const REDECLARED = 'A later statement declares anew what this one uses, and both would run at once. Declare it first.';

const isInserting = (statement: Statement): statement is Insert | StatementSet =>
  statement.kind === 'insert' || statement.kind === 'statement-set';

const startsJob = (statement: Statement): boolean =>
  isInserting(statement) || statement.kind === 'query' || (statement.kind === 'create-table' && !!statement.query);

export async function compileScript(
  session: Session,
  { script, settings = {} }: { script: string; settings?: Settings },
): Promise<Program> {
  applySettings(session, settings);
  const statements = statementsOf(script);
  if (statements.length === 0) throw new SqlError('The script has no statement.');
  const earlier = new Set(statements.some(startsJob) ? session.namespace.lasting.all() : []);
  const steps: ScriptStep[] = [];
  let givenName: string | undefined;
  /** The first job that never ends, and the INSERT statements after it, which Flink would run beside it. */
  const endless: [Statement, SqlJob][] = [];

  for (const written of statements) {
    const statement = located(script, () => repeatable(written, session.namespace, earlier));
    if (endless.length > 0 && !mayFollow(endless[0][0], statement)) refuse(NEVER_REACHED, statement, script);
    const outcome = await execute(session, statement, script);
    if (outcome.kind === 'stop-job' || outcome.kind === 'describe-jobs')
      refuse('A job cannot list or stop jobs. Send this statement in a session.', statement, script);
    if (outcome.kind === 'rows') steps.push({ lines: linesOf(outcome) });
    if (outcome.kind !== 'job') continue;
    givenName = session.settings.get('pipeline.name') ?? givenName;
    if (endless.length === 0) steps.push(outcome.job);
    if (endless.length > 0 || !outcome.job.isBounded) endless.push([statement, outcome.job]);
  }
  if (endless.length > 1) {
    // A table that was declared in between may hide one that an earlier statement reads.
    for (const [statement, { request }] of endless) {
      const again = await execute(session, statement, script);
      if (again.kind !== 'job' || again.job.request !== request) refuse(REDECLARED, statement, script);
    }
    const together = await execute(session, setOf(endless.map(([statement]) => statement).filter(isInserting)), script);
    if (together.kind === 'job') steps[steps.length - 1] = together.job;
  }
  if (steps.length === 0) steps.push({ lines: [] });
  return programOf({ steps, format: 'jsonl', script, statements, givenName });
}

/** A script may be sent again, or as an upgrade. What it declares then holds for its job, and the catalog's stays. */
function repeatable(statement: Statement, namespace: Namespace, earlier: ReadonlySet<CatalogObject>): Statement {
  const kind = kindCreatedBy(statement);
  if (!kind || !('ifNotExists' in statement) || statement.ifNotExists || replaces(statement)) return statement;
  const existing = namespace.find(kind, statement.name);
  if (!existing || !earlier.has(existing)) return statement;
  return 'temporary' in statement ? { ...statement, temporary: true } : { ...statement, ifNotExists: true };
}

function mayFollow(first: Statement, statement: Statement): boolean {
  if (isInserting(statement)) return isInserting(first);
  return kindCreatedBy(statement) !== undefined && !startsJob(statement) && !replaces(statement);
}

function kindCreatedBy({ kind }: Statement): ObjectKind | undefined {
  return /^create-(\w+)$/.exec(kind)?.[1] as ObjectKind | undefined;
}

function replaces(statement: Statement): boolean {
  return statement.kind === 'create-table'
    ? !!statement.replace
    : statement.kind === 'create-view' && statement.orReplace;
}

function setOf(statements: readonly (Insert | StatementSet)[]): StatementSet {
  const inserts = statements.flatMap((statement) => (statement.kind === 'insert' ? [statement] : statement.inserts));
  return { kind: 'statement-set', inserts, at: { start: statements[0].at.start, end: statements.at(-1)!.at.end } };
}

function linesOf({ columns, rows }: Outcome & { kind: 'rows' }): string[] {
  return rows.map((cells) =>
    JSON.stringify({ op: '+I', row: Object.fromEntries(columns.map(({ name }, i) => [name, cells[i]])) }),
  );
}
