import { resolve } from 'node:path';
import {
  JobCanceledError,
  type JobReply,
  type JobRequest,
  type JobResult,
  type Plan,
  type RecoveryOptions,
  UsageError,
} from '@millrace/core';
import { Execution, type ExecutionOptions } from './coordinator/execution.ts';
import { overrule, type RecoveryOverrides } from './coordinator/settings.ts';
import type { StartThreads } from './deployment.ts';
import { encode, type Encoded } from './encoded.ts';
import { Run } from './restore/run.ts';

export interface RunnerOptions extends RecoveryOverrides, Omit<ExecutionOptions, 'startThreads' | 'namesSavepoints'> {
  readonly droppedRecordsDir?: string;
  /** Lets go of a checkpoint folder after each execution, for a process that may go on to other things. */
  readonly releasesFolders?: boolean;
}

/** The calls of a script that have one checkpoint folder. */
interface FolderCalls {
  run: Promise<Run>;
  setUps: number;
  executions: number;
  isExecuting: boolean;
}

/**
 * Carries out a script's calls of `once` and `execute`. Those with the same checkpoint folder are one run: they are
 * numbered, and those that a resumed run has made before give their earlier results.
 */
export class Runner {
  private readonly options: RunnerOptions;
  private readonly callsByFolder = new Map<string, FolderCalls>();
  private readonly running = new Set<Execution>();
  private executionsInMemory = 0;
  private wasStopped = false;

  constructor(options: RunnerOptions) {
    this.options = options;
  }

  async once(setUp: () => unknown, declared: RecoveryOptions): Promise<Encoded> {
    const perform = async (): Promise<Encoded> => encode(await setUp(), 'The result of env.once');
    const calls = this.callsWith(overrule(declared, this.options));
    if (!calls) return perform();
    const index = calls.setUps++;
    const { setUps } = (await calls.run).journal;
    return (setUps[index] ??= await perform());
  }

  async execute(declared: Plan, startThreads: StartThreads): Promise<JobResult> {
    const { options } = this;
    if (options.cancel?.aborted || this.wasStopped) throw new JobCanceledError();
    const recovery = overrule(declared.recovery, options);
    const plan = { ...declared, recovery, droppedRecordsDir: declared.droppedRecordsDir ?? options.droppedRecordsDir };
    const namesSavepoints = recovery.restoreFrom === declared.recovery.restoreFrom;
    const calls = this.callsWith(recovery);
    if (calls?.isExecuting) {
      throw new UsageError(
        'Two executions cannot share a checkpoint folder at once. Await one env.execute() before the next',
      );
    }
    const run = calls?.run ?? this.open(recovery);
    const index = calls ? calls.executions++ : this.executionsInMemory++;
    const execution = new Execution(plan, { ...options, startThreads, namesSavepoints });
    this.running.add(execution);
    if (calls) calls.isExecuting = true;
    try {
      const result = await execution.run(run, index);
      if (result.savepoint === undefined) (await run).journal.executions[index] = result;
      else this.wasStopped = true;
      return result;
    } finally {
      this.running.delete(execution);
      if (calls) calls.isExecuting = false;
      if (options.releasesFolders) (await run.catch(() => undefined))?.close();
    }
  }

  /** For the latest execution that is running. */
  request(request: JobRequest): Promise<JobReply> {
    return [...this.running].at(-1)?.request(request) ?? Promise.reject(new Error('The job is not running'));
  }

  private open({ checkpointDir, restoreFrom = [] }: RecoveryOptions): Promise<Run> {
    return Run.open({ checkpointDir, restoreFrom, isDryRun: this.options.dryRun ?? false });
  }

  private callsWith(recovery: RecoveryOptions): FolderCalls | undefined {
    if (recovery.checkpointDir === undefined) return undefined;
    const folder = resolve(recovery.checkpointDir);
    const calls = this.callsByFolder.get(folder);
    if (calls) calls.run = calls.run.then(async (run) => (await run.reopen(folder), run));
    else this.callsByFolder.set(folder, { run: this.open(recovery), setUps: 0, executions: 0, isExecuting: false });
    return this.callsByFolder.get(folder);
  }
}
