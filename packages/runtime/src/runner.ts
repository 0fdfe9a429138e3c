import {
  type InspectionQuery,
  JobCanceledError,
  type JobReply,
  type JobRequest,
  type JobResult,
  type Keepsake,
  type Plan,
  type RecoveryOptions,
  UsageError,
} from '@millrace/core';
import { resolvePath } from '@millrace/files';
import { Execution, type ExecutionOptions, type PlaceInRun } from './coordinator/execution.ts';
import { overrule, type RecoveryOverrides } from './coordinator/settings.ts';
import type { StartThreads } from './deployment.ts';
import { digest } from './digest.ts';
import { decode, encode, type Encoded } from './encoded.ts';
import { Run } from './restore/run.ts';
import type { JobIdentity } from './storage/manifest.ts';

/** By run, the execution that this process began last. */
export type LastExecutions = Map<string, { readonly index: number; readonly job: JobIdentity; hasFinished: boolean }>;

export interface RunnerOptions extends RecoveryOverrides, Omit<ExecutionOptions, 'startThreads' | 'quit'> {
  readonly droppedRecordsDir?: string;
  readonly droppedFileBytes?: number;
  /** Lets go of a checkpoint folder after each execution, for a process that may go on to other things. */
  readonly releasesFolders?: boolean;
  /** For runners that serve one script between them. */
  readonly lastExecutions?: LastExecutions;
}

/**
 * Carries out a script's calls of `once` and `execute`. Those with the same checkpoint folder are one run, and those
 * that a resumed run has made before give their earlier results.
 */
export class Runner {
  private readonly options: RunnerOptions;
  private readonly runsByFolder = new Map<string, Promise<Run>>();
  private readonly lastExecutions: LastExecutions;
  private readonly setUpCounts = new Map<string, number>();
  private readonly kept: Record<string, Encoded> = {};
  private readonly running = new Map<Execution, string | undefined>();
  /** For runs in memory, which last one execution each. */
  private readonly finishedInMemory: Run['journal']['executions'] = [];
  private hasUsedSavepoints = false;
  private wasStopped = false;

  constructor(options: RunnerOptions) {
    this.options = options;
    this.lastExecutions = options.lastExecutions ?? (new Map() as LastExecutions);
  }

  /** A set-up is known by its code, so that adding one does not hand it another's result. */
  async once(setUp: () => unknown, declared: RecoveryOptions, keeps = false): Promise<Encoded> {
    const perform = async (): Promise<Encoded> => encode(await setUp(), 'The result of env.once');
    const recovery = overrule(declared, this.options);
    if (keeps) return this.keep((await setUp()) as Keepsake, recovery);
    if (recovery.checkpointDir === undefined) return perform();
    const code = digest(String(setUp));
    const count = this.setUpCounts.get(code) ?? 0;
    this.setUpCounts.set(code, count + 1);
    const { setUps } = (await this.runFor(recovery)).journal;
    return (setUps[`${code} ${count}`] ??= await perform());
  }

  async execute(declared: Plan, startThreads: StartThreads, quit?: AbortSignal): Promise<JobResult> {
    const { options } = this;
    if (options.cancel?.aborted || this.wasStopped) throw new JobCanceledError();
    const recovery = overrule(declared.recovery, options);
    const { droppedRecordsDir, droppedFileBytes } = declared.droppedRecordsDir === undefined ? options : declared;
    const plan = { ...declared, recovery, droppedRecordsDir, droppedFileBytes };
    const folder = recovery.checkpointDir === undefined ? undefined : resolvePath(recovery.checkpointDir);
    if (folder !== undefined && [...this.running.values()].includes(folder)) {
      throw new UsageError(
        'Two executions cannot share a checkpoint folder at once. Await one env.execute() before the next',
      );
    }
    const isSpent =
      folder === undefined && this.hasUsedSavepoints && recovery.restoreFrom !== declared.recovery.restoreFrom;
    const execution = new Execution(plan, { ...options, startThreads, quit });
    const { job } = execution;
    const placing = this.runFor(isSpent ? {} : recovery).then((run) => this.place(run, job, folder === undefined));
    this.running.set(execution, folder);
    try {
      const result = await execution.run(placing);
      const { run, index } = await placing;
      this.hasUsedSavepoints ||= !result.hadFinished;
      this.wasStopped = result.savepoint !== undefined;
      if (!this.wasStopped) run.journal.executions[index] = { job, result };
      this.lastExecutions.get(folder === undefined ? '' : run.store.head.runId)!.hasFinished = true;
      return result;
    } finally {
      this.running.delete(execution);
      if (options.releasesFolders) await (await placing.catch(() => undefined))?.run.close();
    }
  }

  async request(request: JobRequest): Promise<JobReply> {
    return this.latestExecution().request(request);
  }

  async inspect(query: InspectionQuery): Promise<unknown> {
    return this.latestExecution().inspect(query);
  }

  private async keep(made: Keepsake, recovery: RecoveryOptions): Promise<Encoded> {
    const stored = await (await this.runFor(recovery)).keptUnder(made.key);
    this.kept[made.key] = stored ?? encode(made.kept, 'What the job keeps');
    return encode({ ...made, kept: decode(this.kept[made.key]) }, 'What the job keeps');
  }

  private latestExecution(): Execution {
    const execution = [...this.running.keys()].at(-1);
    if (!execution) throw new Error('The job is not running');
    return execution;
  }

  /** A script that tries a failed job again resumes it; any other execution is the next. */
  private place(run: Run, job: JobIdentity, isInMemory: boolean): PlaceInRun<Run> {
    const key = isInMemory ? '' : run.store.head.runId;
    const last = this.lastExecutions.get(key);
    const isRetry = last && !last.hasFinished && (last.job.code === job.code || last.job.name === job.name);
    const index = last ? last.index + Number(!isRetry) : 0;
    this.lastExecutions.set(key, { index, job, hasFinished: false });
    run.journal.kept = { ...this.kept };
    if (isInMemory) run.journal.executions = this.finishedInMemory;
    return { run, index };
  }

  private runFor({ checkpointDir, restoreFrom = [] }: RecoveryOptions): Promise<Run> {
    const isDryRun = this.options.dryRun ?? false;
    const open = (): Promise<Run> => Run.open({ checkpointDir, restoreFrom, isDryRun });
    if (checkpointDir === undefined) return open();
    const folder = resolvePath(checkpointDir);
    // A dry run reads the folder of a job that is running, and so must never ask for it.
    const reopen = async (run: Run): Promise<Run> => {
      if (!isDryRun) await run.reopen(folder);
      return run;
    };
    const run = this.runsByFolder.get(folder)?.then(reopen) ?? open();
    this.runsByFolder.set(folder, run);
    return run;
  }
}
