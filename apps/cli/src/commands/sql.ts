import { Option, type Command } from 'commander';
import { flinkOption } from '../flink/options.ts';
import { addEngineOptions, checkpointDirOption, fromSavepointOption } from '../options.ts';
import { action } from '../output/result.ts';
import { addSettingFlags } from '../settings/flags.ts';
import { clientSettings } from '../settings/table.ts';
import { LocalJobs } from '../sql/local-jobs.ts';
import type { JobRunner, SqlOptions } from '../sql/runner.ts';

export function addSqlCommand(program: Command): void {
  const command = program
    .command('sql')
    .description('run Flink SQL: at a prompt, or a script from a file or standard input')
    .option('-f, --file <script>', 'run this script')
    .option('-i, --init <script>', 'run this script first, to declare tables')
    .addOption(new Option('--output <format>', 'how rows are printed').choices(['table', 'jsonl']).default('table'));
  addSettingFlags(addEngineOptions(command), clientSettings)
    .addOption(fromSavepointOption)
    .addOption(checkpointDirOption)
    .addOption(flinkOption)
    .action(
      action(async (given: SqlOptions) => {
        const options = given.json ? { ...given, output: 'jsonl' as const } : given;
        // The first job's process starts while the compiler loads.
        const runner = await runnerFor(options);
        return (await import('../sql/run-sql.ts')).runSql(runner, options);
      }),
    );
}

async function runnerFor(options: SqlOptions): Promise<JobRunner> {
  const { flink, server } = options;
  if (flink !== undefined) return (await import('../flink/sql-jobs.ts')).flinkJobs({ ...options, flink });
  return server === undefined ? new LocalJobs(options) : (await import('../sql/remote-jobs.ts')).remoteJobs(options);
}
