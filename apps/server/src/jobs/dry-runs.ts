import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { launchJob, type Bundle, type JobOutcome, type LocatedFailure } from '@millrace/launcher';
import type { DryRun } from '@millrace/protocol';
import { removeFolder } from '../storage/job-folder.ts';
import type { JobSpec } from '../storage/job-record.ts';
import { newId } from './ids.ts';

type Verdict = DryRun | { readonly failure: LocatedFailure };

const UNREACHED = { name: 'Error', message: 'The script ended before it called env.execute()' };

/** Runs scripts as far as their `execute()`, to learn what they would restore. None becomes a job. */
export class DryRuns {
  readonly #jobsDir: string;
  readonly #running = new Map<Promise<Verdict>, () => void>();

  constructor(jobsDir: string) {
    this.#jobsDir = jobsDir;
  }

  start(spec: JobSpec, bundle: Bundle): { verdict: Promise<Verdict>; cancel: () => void } {
    // Named like a job's folder, so that the next server tidies up after one that is killed.
    const folder = join(this.#jobsDir, newId());
    const workDir = join(folder, 'work');
    mkdirSync(workDir, { recursive: true });
    const child = launchJob({
      ...spec,
      bundle,
      workDir,
      checkpointDir: join(workDir, 'checkpoints'),
      dryRun: true,
      stdio: 'pipe',
      onEvent: () => {},
    });
    child.stdout!.resume();
    child.stderr!.resume();
    const verdict = child.outcome.then(async (outcome): Promise<Verdict> => {
      await removeFolder(folder).catch(console.error);
      this.#running.delete(verdict);
      return verdictOf(outcome);
    });
    const cancel = (): void => this.#running.get(verdict)?.();
    this.#running.set(verdict, () => child.cancel());
    return { verdict, cancel };
  }

  async close(): Promise<void> {
    for (const cancel of this.#running.values()) cancel();
    await Promise.all(this.#running.keys());
  }
}

function verdictOf(outcome: JobOutcome): Verdict {
  if (outcome.state !== 'DRY_RUN') return { failure: outcome.state === 'FAILED' ? outcome.failure : UNREACHED };
  const { report, refusal } = outcome;
  return { report: report && { ...report, from: [...report.from], steps: [...report.steps] }, refusal };
}
