import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describeDropped, type JobEvent } from '@millrace/core';
import { bundleJob, launchJob, type JobProcess, type LaunchOptions } from '@millrace/launcher';
import { exitCodes } from '../exit-codes.ts';
import { formatFailure } from '../format-failure.ts';
import { onStopSignal } from '../signals.ts';

export interface RunOptions {
  readonly parallelism?: number;
  readonly ui?: boolean;
  readonly port?: number;
}

/** Resolves with the exit code. */
export async function run(file: string, args: string[], { parallelism, ui, port }: RunOptions): Promise<number> {
  const workDir = mkdtempSync(join(tmpdir(), 'millrace-run-'));
  process.on('exit', () => rmSync(workDir, { recursive: true, force: true }));
  const launch = { workDir, cwd: process.cwd(), args, parallelism, stdio: 'inherit', onEvent } as const;
  // Bundling begins only after the job's process has been started, so that the two overlap.
  const launchOptions = (): LaunchOptions => ({ ...launch, bundle: Promise.resolve({ file }).then(bundleJob) });

  if (!ui) return awaitJob(launchJob(launchOptions()));
  const { withDashboard } = await import('./run-with-ui.ts');
  return withDashboard({ port, dataDir: join(workDir, 'server') }, launchOptions, awaitJob);
}

function onEvent(event: JobEvent): void {
  if (event.type === 'warning') console.error(`Warning: ${event.message}`);
  const dropped = event.type === 'finished' && describeDropped(event.result);
  if (dropped) console.error(dropped);
}

async function awaitJob(job: Pick<JobProcess, 'outcome' | 'cancel'>): Promise<number> {
  const signals = onStopSignal(() => job.cancel());
  const outcome = await job.outcome;
  switch (outcome.state) {
    case 'FINISHED':
      return outcome.lateRecords > 0 ? exitCodes.lateRecords : exitCodes.ok;
    case 'CANCELED':
      return signals.exitCode ?? exitCodes.ok;
    case 'FAILED':
      console.error(formatFailure(outcome.failure));
      return exitCodes.failed;
  }
}
