import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { UsageError } from '@millrace/core';
import { bundleJob } from './bundle/bundle-job.ts';
import { launchJob } from './launch-job.ts';

const PATIENCE_SECONDS = 30;

/** What a brief job prints. It lets a process learn about users' code without loading it. */
export async function outputOfJob(source: string, cwd: string): Promise<string> {
  const workDir = await mkdtemp(join(tmpdir(), 'millrace-probe-'));
  const bundle = bundleJob({ source, fileName: 'probe.ts', folder: cwd });
  const job = launchJob({ bundle, workDir, cwd, args: [], stdio: 'pipe', onEvent: () => {} });
  const timer = setTimeout(() => job.cancel(), PATIENCE_SECONDS * 1000);
  try {
    job.stderr!.resume();
    const [outcome, output] = await Promise.all([job.outcome, text(job.stdout!)]);
    if (outcome.state === 'FINISHED') return output;
    if (outcome.state !== 'FAILED') throw new UsageError(`It did not load within ${PATIENCE_SECONDS} seconds`);
    const { message, location } = outcome.failure;
    throw new UsageError(
      location && location.file !== 'probe.ts' ? `${message} (${location.file}:${location.line})` : message,
    );
  } finally {
    clearTimeout(timer);
    await rm(workDir, { recursive: true, force: true });
  }
}
