// Decides when the checkpoints of one attempt are taken: by the clock, on request, and at the end of input.

import { setTimeout as sleep } from 'node:timers/promises';
import {
  type CheckpointSettings,
  JobCanceledError,
  type JobReply,
  type JobRequest,
  type JobResult,
  LONGEST_TIMER_MS,
  toFailure,
} from '@millrace/core';
import { fileSystemOf } from '@millrace/files';
import { newSavepointFolder } from '../storage/savepoints.ts';
import { type Checkpointer, CheckpointFailedError } from './checkpointer.ts';

const FINAL_TRIES = 3;
const FINAL_RETRY_MS = 500;

export interface AgendaOptions {
  readonly checkpointer: Checkpointer;
  /** Null for none but the final one. */
  readonly schedule: Pick<CheckpointSettings, 'interval' | 'minPause'> | null;
  readonly isFirstDueAtOnce: boolean;
  readonly drain: () => void;
  readonly warn: (message: string) => void;
  readonly stop: AbortSignal;
}

interface Waiting {
  readonly request: JobRequest;
  readonly resolve: (reply: JobReply) => void;
  readonly reject: (error: Error) => void;
}

export class Agenda {
  private readonly options: AgendaOptions;
  private readonly waiting: Waiting[] = [];
  private hasInputEnded = false;
  private isOver = false;
  private wake = (): void => {};
  /** So that a disk that stays full is one warning, not one for each checkpoint. */
  private isFailing = false;

  constructor(options: AgendaOptions) {
    this.options = options;
    options.stop.addEventListener('abort', () => this.wake());
  }

  request(request: JobRequest): Promise<JobReply> {
    if (this.isOver) return Promise.reject(new Error('The job is ending'));
    return new Promise((resolve, reject) => {
      this.waiting.push({ request, resolve, reject });
      this.wake();
    });
  }

  noteInputEnded(): void {
    this.hasInputEnded = true;
    this.wake();
  }

  /** Runs until the job finishes, or is stopped on request. */
  async run(): Promise<JobResult> {
    const { schedule, isFirstDueAtOnce, stop } = this.options;
    let due = schedule ? performance.now() + (isFirstDueAtOnce ? 0 : schedule.interval) : Infinity;
    try {
      for (;;) {
        await this.until(() => this.waiting.length > 0 || this.hasInputEnded, due);
        const startedAt = performance.now();
        if (this.waiting.length > 0) {
          const result = await this.serve(this.waiting.shift()!);
          if (result) return result;
        } else if (this.hasInputEnded) return await this.finish();
        else await this.periodic();
        if (schedule) due = Math.max(startedAt + schedule.interval, performance.now() + schedule.minPause);
      }
    } finally {
      this.isOver = true;
      const why = stop.aborted ? 'The job stopped before it could do that' : 'The job has ended';
      for (const { reject } of this.waiting.splice(0)) reject(new Error(why));
    }
  }

  private async until(condition: () => boolean, deadline = Infinity): Promise<void> {
    for (;;) {
      this.options.stop.throwIfAborted();
      const left = deadline - performance.now();
      if (condition() || left <= 0) return;
      let timer: NodeJS.Timeout | undefined;
      await new Promise<void>(
        (wake) => (timer = setTimeout((this.wake = wake), Math.min(left, LONGEST_TIMER_MS)).unref()),
      );
      clearTimeout(timer);
    }
  }

  private async periodic(): Promise<void> {
    const { checkpointer, warn, stop } = this.options;
    try {
      await checkpointer.checkpoint({ kind: 'checkpoint' });
      if (this.isFailing) warn('Checkpoints are completing again.');
      this.isFailing = false;
    } catch (error) {
      if (!(error instanceof CheckpointFailedError)) throw error;
      if (!this.isFailing && !stop.aborted)
        warn(`${error.message}. The job goes on, and commits nothing until one completes.`);
      this.isFailing = true;
    }
  }

  private async finish(): Promise<JobResult> {
    const { checkpointer, stop } = this.options;
    for (let tries = 1; ; tries++) {
      try {
        return (await checkpointer.checkpoint({ kind: 'final' })).result;
      } catch (error) {
        if (!(error instanceof CheckpointFailedError) || tries === FINAL_TRIES || stop.aborted) throw error;
        await sleep(FINAL_RETRY_MS);
      }
    }
  }

  /** Gives the job's result if the request ends it. */
  private async serve({ request, resolve, reject }: Waiting): Promise<JobResult | undefined> {
    const { type } = request;
    const isDrained = type === 'stop' && request.drain;
    let folder: string | undefined;
    try {
      if ('directory' in request) folder = await newSavepointFolder(request.directory);
    } catch (error) {
      return void reject(new Error(`Cannot make the savepoint's folder: ${toFailure(error).message}`));
    }

    try {
      if (isDrained) {
        this.options.drain();
        await this.until(() => this.hasInputEnded);
      }
      const { checkpointId, path, result } = await this.options.checkpointer.checkpoint({
        kind: folder === undefined ? 'checkpoint' : 'savepoint',
        halts: type !== 'checkpoint' && type !== 'savepoint',
        ...(isDrained && { isDrained }),
        folder,
      });
      resolve({ checkpointId, path });
      if (type === 'suspend' || type === 'cancel-with-savepoint') throw new JobCanceledError();
      return type === 'stop' ? { ...result, savepoint: folder } : undefined;
    } catch (error) {
      if (error instanceof JobCanceledError) throw (reject(error), error);
      if (folder !== undefined) await (await fileSystemOf(folder)).removeIfEmpty(folder).catch(() => {});
      reject(new Error(toFailure(error).message));
      // A job that has been drained cannot go on from where it is.
      if (!(error instanceof CheckpointFailedError) || isDrained) throw error;
      return undefined;
    }
  }
}
