import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Option, type Command } from 'commander';
import {
  bundleJob,
  launchJob,
  type JobInput,
  type JobOutcome,
  type JobProcess,
  type LaunchOptions,
} from '@millrace/launcher';
import { resultOfDryRun } from '../dry-run.ts';
import { exitCodes } from '../exit-codes.ts';
import { formatFailure } from '../format-failure.ts';
import { addJobFile, checkpointDirOption, fromSavepointOption, type JobOptions } from '../options.ts';
import { action, badUsage, say, type Result } from '../output/result.ts';
import { Progress } from '../progress.ts';
import { onStopSignal } from '../signals.ts';
import { defaultPort } from '../values.ts';

interface RunOptions extends JobOptions {
  readonly checkpointDir?: string;
  readonly ui?: boolean;
  readonly port?: string;
  readonly watch?: boolean;
}

export type Launcher = (options: LaunchOptions) => Pick<JobProcess, 'outcome' | 'suspend'>;

export interface LocalJob {
  readonly result: Promise<Result>;
  /** With a last checkpoint, if it has a folder for one. */
  readonly stop: () => void;
}

export function addRunCommand(program: Command): void {
  addJobFile(program.command('run').usage('<file> [options] [-- args]'))
    .description('run a job here, with no server')
    .addOption(fromSavepointOption)
    .addOption(checkpointDirOption)
    .addOption(new Option('--watch', 'run it again whenever it or an import changes').conflicts('dryRun'))
    .addOption(new Option('--ui', 'show the job in the dashboard while it runs').conflicts('dryRun'))
    .addOption(
      new Option('--port <n>', `the dashboard's port, or 0 for any free one (default: ${defaultPort})`)
        .implies({ ui: true })
        .conflicts('dryRun'),
    )
    .action(action(run));
}

async function run(file: string, args: string[], options: RunOptions): Promise<Result> {
  const { ui, port, watch, json, file: paths, fromSavepoint: restoreFrom, ...settings } = options;
  if (json && (ui || watch))
    throw badUsage('--json gives the outcome of one run, so it cannot be used with --ui or --watch');
  const workDir = mkdtempSync(join(tmpdir(), 'millrace-run-'));
  process.on('exit', () => rmSync(workDir, { recursive: true, force: true }));
  const input: JobInput = { file, paths };

  const runWith = async (launch: Launcher): Promise<Result> => {
    const start = (bundle: LaunchOptions['bundle']): LocalJob => {
      const progress = new Progress();
      const job = launch({
        ...{ ...settings, restoreFrom, bundle, workDir, args },
        cwd: process.cwd(),
        stdio: json ? 'pipe' : 'inherit',
        onEvent: (event) => say(progress.describeEvent(event)),
      });
      return {
        result: job.outcome.then((outcome) => resultOf(outcome, progress)),
        stop() {
          say(progress.describeSuspending());
          job.suspend();
        },
      };
    };
    if (watch) return (await import('./run-watch.ts')).runOnEachChange(input, start);
    // Bundling begins only after the job's process has been started, so that the two overlap.
    const job = start(Promise.resolve(input).then(bundleJob));
    const signals = onStopSignal(job.stop);
    const result = await job.result;
    return { ...result, exitCode: result.exitCode ?? signals.exitCode };
  };

  if (!ui) return runWith(launchHere);
  return (await import('./run-with-ui.ts')).withDashboard({ port }, join(workDir, 'server'), runWith);
}

/** Its output is piped only where standard output is kept for JSON. */
const launchHere: Launcher = (options) => {
  const job = launchJob(options);
  for (const output of [job.stdout, job.stderr]) output?.pipe(process.stderr, { end: false });
  return job;
};

/** A cancelled job has no exit code of its own: that depends on who cancelled it. */
export function resultOf(outcome: JobOutcome, progress: Progress): Result {
  switch (outcome.state) {
    case 'FINISHED':
      return {
        json: outcome,
        note: outcome.savepoint && `Stopped with a savepoint. To go on: --from-savepoint ${outcome.savepoint}`,
        exitCode: outcome.lateRecords > 0 ? exitCodes.lateRecords : exitCodes.ok,
      };
    case 'CANCELED':
      return { json: outcome, note: progress.describeCancel(outcome) };
    case 'FAILED': {
      const json = { error: { message: outcome.failure.message, ...outcome } };
      return { json, note: formatFailure(outcome.failure), exitCode: exitCodes.failed };
    }
    case 'DRY_RUN':
      return { exitCode: exitCodes.ok, ...resultOfDryRun(outcome) };
  }
}
