import { bundleJob, outputOfJob } from '@millrace/launcher';
import { type Outcome, Session, signatureFrom, sourceOfJobs, SqlError, statementsOf } from '@millrace/sql/session';
import { exitCodes } from '../exit-codes.ts';
import { CommandError, type Result, say } from '../output/result.ts';
import { harmless, harmlessJson } from '../output/text.ts';
import { type Cells, type Column, tableLines } from './grid.ts';
import type { JobRunner, SqlOptions } from './runner.ts';

/** A session whose rows are printed and whose jobs are run. */
export class Shell {
  readonly session = new Session({ signatureOf: signatureFrom((source) => outputOfJob(source, process.cwd())) });
  readonly runner: JobRunner;
  private readonly options: SqlOptions;
  private isInterrupted = false;

  constructor(runner: JobRunner, options: SqlOptions) {
    this.runner = runner;
    this.options = options;
  }

  /** Stops at the first statement that fails. Late records do not stop it, but show in its exit code. */
  async run(script: string, file?: string): Promise<Result> {
    let exitCode: number | undefined;
    this.isInterrupted = false;
    try {
      for (const statement of statementsOf(script)) {
        const outcome = await this.session.execute(statement, script);
        if (this.isInterrupted) break;
        const result = await this.carryOut(outcome);
        if (result.exitCode === exitCodes.failed) return result;
        say(result.note);
        exitCode ||= result.exitCode;
        if (this.isInterrupted) break;
      }
    } catch (error) {
      if (!(error instanceof SqlError)) throw error;
      throw new CommandError(file === undefined ? error.message : `${file}: ${error.message}`, {
        line: error.line,
        column: error.column,
      });
    }
    return { exitCode };
  }

  /** Ends the statement that is running, and with it the script. */
  interrupt(): boolean {
    this.isInterrupted = true;
    return this.runner.interrupt();
  }

  private async carryOut(outcome: Outcome): Promise<Result> {
    const { output, server, flink } = this.options;
    if (outcome.kind === 'job') {
      const { source, importsFunctions } = sourceOfJobs(
        [outcome.job],
        output === 'table' && (server ?? flink) === undefined ? 'cells' : 'jsonl',
      );
      const bundle = importsFunctions
        ? await bundleJob({ source, fileName: 'sql-job.ts', folder: process.cwd() })
        : { code: source };
      return this.runner.run(outcome.job, bundle);
    }
    if (outcome.kind === 'rows' && outcome.isText && output === 'table')
      console.log(harmless(String(outcome.rows[0][0])));
    else if (outcome.kind === 'rows') this.print(outcome.columns, outcome.rows);
    else if (outcome.kind !== 'done') {
      const [names, ...rows] = await this.runner.manage(outcome);
      this.print(
        names.map((name) => ({ name })),
        rows,
      );
    }
    return {};
  }

  private print(columns: readonly Column[], rows: readonly Cells[]): void {
    const asJson = (cells: Cells): string =>
      harmlessJson({ op: '+I', row: Object.fromEntries(columns.map(({ name }, i) => [name, cells[i]])) });
    const lines =
      this.options.output === 'jsonl'
        ? rows.map(asJson)
        : tableLines(
            columns,
            rows.map((cells) => cells.map((cell) => cell ?? '')),
          );
    for (const line of lines) console.log(line);
  }
}
