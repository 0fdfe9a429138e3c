import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  type InspectionQuery,
  JobCanceledError,
  type JobEvent,
  JobFailedError,
  type JobReply,
  type JobRequest,
  type JobResult,
  type Plan,
  type RecoverySettings,
  Restarts,
} from '@millrace/core';
import { Stages } from '../batch/stages.ts';
import type { StartThreads } from '../deployment.ts';
import type { Host, RunOfExecution } from '../hosting/host.ts';
import { identityOfJob, type StatefulStep, statefulSteps } from '../restore/identity.ts';
import type { JobIdentity, StoredDrops } from '../storage/manifest.ts';
import { graphOf, topologyOf } from '../topology.ts';
import { Attempt } from './attempt.ts';
import { asJobFailure } from './blame.ts';
import { noDrops } from './dropped-records.ts';
import type { ExecutionContext } from './execution-context.ts';
import { FinishedAlready, planFor } from './recovery.ts';
import { settle } from './settings.ts';
import { tellSourcesOfEnd } from './splits.ts';

export interface ExecutionOptions {
  readonly startThreads: StartThreads;
  readonly onEvent: (event: JobEvent) => void;
  readonly cancel?: AbortSignal;
  /** Like `cancel`, but the script has all that it wants, so the execution counts as finished. */
  readonly quit?: AbortSignal;
  /** Settles when the execution may take this many slots. */
  readonly admit?: (slots: number) => Promise<void>;
  readonly scratchDir?: string;
  /** A digest of the script and its arguments. */
  readonly launch: string;
  readonly dryRun?: boolean;
  readonly host?: Host;
}

export interface PlaceInRun<Run = RunOfExecution> {
  readonly run: Run;
  /** Among the run's executions. */
  readonly index: number;
}

/** One `env.execute()`: attempts at a plan, until one finishes or the restart strategy gives up. */
export class Execution {
  readonly job: JobIdentity;
  private readonly steps: readonly StatefulStep[];
  private readonly plan: Plan;
  private readonly options: ExecutionOptions;
  private readonly settings: RecoverySettings;
  private readonly restarts: Restarts;
  private readonly startedAt = Date.now();
  private attempt: Promise<Attempt | undefined> = Promise.resolve(undefined);
  private lastAttempt: Attempt | undefined;
  /** Why there is no attempt, while there is none. */
  private absence = 'it has ended';

  constructor(plan: Plan, options: ExecutionOptions) {
    this.plan = plan;
    this.steps = statefulSteps(plan);
    this.job = identityOfJob(plan, this.steps, options.launch);
    this.options = options;
    this.settings = settle(plan);
    this.restarts = new Restarts(this.settings.restart);
  }

  /** Rejects with `JobFailedError` or `JobCanceledError`. */
  async run(placing: Promise<PlaceInRun>): Promise<JobResult> {
    const { onEvent, cancel, quit, host } = this.options;
    const topology = topologyOf(this.plan);
    const scratchDir = this.options.scratchDir ?? tmpdir();
    const stages = this.plan.batch && new Stages(topology, scratchDir);
    const context = placing.then(({ run, index }): ExecutionContext => ({
      ...{ topology, run, execution: index, settings: this.settings, steps: this.steps, job: this.job },
      ...{ scratchDir, stages, host, firstSplits: host?.firstSplits ?? new Map<number, never>() },
      startThreads: this.options.startThreads,
      resultOf: (drops, accumulators) => this.resultOf(drops, accumulators),
      onEvent: (event) => {
        if (event.type === 'checkpoint' && event.checkpoint.status === 'COMPLETED') this.restarts.noteProgress();
        onEvent(event);
      },
    }));
    // A request that comes with the `started` event must find the first attempt.
    let onFirstAttempt!: (attempt: Attempt | undefined) => void;
    this.attempt = new Promise((resolve) => (onFirstAttempt = resolve));
    onEvent({ type: 'started', graph: graphOf(topology), recovery: this.settings });
    try {
      const execution = await context;
      const attempts = this.attempts(execution, onFirstAttempt).finally(() => this.release(execution));
      const result = await attempts.catch(async (error: unknown) => {
        onFirstAttempt(undefined);
        if (!(error instanceof JobCanceledError) || cancel?.aborted || !quit?.aborted) throw error;
        return this.resultOf((await (await this.attempt)?.dropsSoFar()) ?? noDrops(''), {});
      });
      onEvent({ type: 'finished', result });
      return result;
    } catch (error) {
      const reason = error instanceof JobCanceledError ? error : asJobFailure(error);
      onEvent(reason instanceof JobFailedError ? { type: 'failed', failure: reason.failure } : { type: 'canceled' });
      throw reason;
    } finally {
      onFirstAttempt(undefined);
    }
  }

  async request(request: JobRequest): Promise<JobReply> {
    if (this.plan.batch) throw new Error('A batch job takes no checkpoints or savepoints');
    if (!this.settings.checkpoints) throw new Error('This job has its checkpoints turned off');
    return (await this.liveAttempt()).request(request);
  }

  async inspect(query: InspectionQuery): Promise<unknown> {
    return (await this.liveAttempt()).inspect(query);
  }

  private async liveAttempt(): Promise<Attempt> {
    const attempt = await this.attempt;
    if (attempt) return attempt;
    throw new Error(`The job is not running just now: ${this.absence}`);
  }

  private async attempts(
    context: ExecutionContext,
    onFirstAttempt: (attempt: Attempt | undefined) => void,
  ): Promise<JobResult> {
    const { quit, admit, dryRun, onEvent } = this.options;
    const cancel = AbortSignal.any([this.options.cancel ?? [], quit ?? []].flat());
    const earlier = await context.run.earlierResult(context.execution, this.job);
    if (earlier) return { ...earlier, hadFinished: true };
    if (dryRun) return this.dryRun(context);
    if (admit && !cancel.aborted) {
      this.absence = 'it is waiting for slots';
      onFirstAttempt(undefined);
      await Promise.race([admit(context.topology.slots), once(cancel, 'abort')]);
    }
    for (;;) {
      if (cancel.aborted) throw new JobCanceledError();
      const attempt = (this.lastAttempt = new Attempt(context, this.lastAttempt));
      const onCancel = (): void => attempt.stop(new JobCanceledError());
      this.attempt = Promise.resolve(attempt);
      onFirstAttempt(attempt);
      cancel.addEventListener('abort', onCancel);
      try {
        return await attempt.run();
      } catch (error) {
        if (error instanceof FinishedAlready) return { ...error.result, hadFinished: this.restarts.count === 0 };
        if (error instanceof JobCanceledError) throw error;
        this.attempt = Promise.resolve(undefined);
        this.absence = 'it is restarting';
        const { failure, cause } = asJobFailure(error);
        const verdict = this.restarts.judge(failure, Date.now());
        if ('giveUp' in verdict) throw new JobFailedError(verdict.giveUp, cause ? { cause } : {});
        onEvent({ type: 'restarting', failure, delayMs: verdict.delayMs });
        await sleep(verdict.delayMs, undefined, { signal: cancel }).catch(() => {});
      } finally {
        cancel.removeEventListener('abort', onCancel);
      }
    }
  }

  /** No attempt follows. */
  private async release(context: ExecutionContext): Promise<void> {
    const hasWaitingOutput = Boolean(context.stages?.waitingNodes.length);
    context.stages?.close();
    if (hasWaitingOutput) await this.lastAttempt?.tidyOutput();
    await tellSourcesOfEnd(context);
  }

  private async dryRun(context: ExecutionContext): Promise<JobResult> {
    const start = await context.run.startingPoint(context.execution);
    const finalResult = start.isOwn && start.from[0].manifest.result;
    if (finalResult) return { ...finalResult, hadFinished: true };
    const { report = null, refusal = null } = planFor(context, start) ?? {};
    context.onEvent({ type: 'dry-run', report, refusal });
    return new Promise(() => {});
  }

  private resultOf({ file, late, skipped, disorder }: StoredDrops, accumulators: JobResult['accumulators']): JobResult {
    // How far a record falls behind on its way round is no property of the input.
    const hasLoop = this.plan.nodes.some(({ feedback }) => feedback?.length);
    return {
      name: this.job.name,
      durationMs: Date.now() - this.startedAt,
      lateRecords: late,
      skippedRecords: skipped,
      accumulators,
      ...(late + skipped > 0 && { droppedRecordsFile: file }),
      ...(late > 0 && !hasLoop && { sufficientOutOfOrderness: disorder }),
    };
  }
}
