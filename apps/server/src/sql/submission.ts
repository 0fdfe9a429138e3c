// From SQL to a submission like any other.

import type { Submission } from '@millrace/protocol';
import type { Answer, Program, SessionState } from '@millrace/sql/host';
import type { Code } from '../flink/jars/jar-content.ts';
import { Refusal } from '../http/errors.ts';
import { bundleOf, settingsOf } from '../routes/submission.ts';
import type { StoredCode } from '../storage/job-record.ts';
import type { Sql } from './sql.ts';

/** The file that the compiler writes, which is none of the user's. */
export const PROGRAM_FILE = 'millrace-sql-job.ts';

export interface ScriptOptions {
  /** For a submission that names none. */
  readonly folder?: string;
  readonly session?: SessionState;
  readonly settings?: Readonly<Record<string, string>>;
  readonly signal?: AbortSignal;
}

/** Compiles any `sql`. Its changes to the catalog are kept only if `use` succeeds, and never for a dry run. */
export async function withSqlCompiled<T>(
  sql: Sql,
  submission: Submission & Code,
  { folder: usual, session, settings, signal }: ScriptOptions,
  use: (submission: Submission & Code) => Promise<T>,
): Promise<T> {
  const { sql: script, ...rest } = submission;
  if (script === undefined) return use(submission);
  const other = (['source', 'bundle', 'files'] as const).find((field) => rest[field] !== undefined);
  if (other) throw new Refusal(400, `Send "sql" or "${other}", not both`);
  const { cwd: folder = usual ?? process.cwd() } = await settingsOf(rest);
  const question = { task: 'script', input: { script, settings }, script, session, folder, signal } as const;
  const go = async ({ output }: Answer<'script'>): Promise<T> =>
    use({ ...rest, ...namingOf(rest, output), compiled: await codeOfProgram(output, folder) });
  return rest.dryRun ? go(await sql.ask(question)) : sql.carryOut(question, go);
}

export async function codeOfProgram(program: Program, folder: string): Promise<StoredCode> {
  const { source, placeholder, data, digest, shown, importsFunctions } = program;
  const { code, files } = await bundleOf(
    importsFunctions ? { source, fileName: PROGRAM_FILE } : { bundle: source },
    folder,
  );
  return { code: code.replace(placeholder, data), files, identity: code + digest, sql: shown };
}

/** As with any job, only a name that the user gave must be free. */
function namingOf({ name, upgrade, allowDuplicateName }: Submission, program: Program): Submission {
  if (name !== undefined || program.isNamed) return { name: name ?? program.name };
  if (upgrade) throw new Refusal(400, `An upgrade finds its job by name. Give a name, or SET 'pipeline.name'`);
  return { name: program.name, allowDuplicateName: allowDuplicateName ?? true };
}
