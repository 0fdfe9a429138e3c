// Runs one execution of a plan from the outside: lists the splits, sets up the shared memory, deploys to the threads,
// and watches them until they end. No record passes through here, except those that were dropped.

import {
  describePosition,
  JobCanceledError,
  type JobEvent,
  JobFailedError,
  type JobResult,
  type Plan,
  toFailure,
} from '@millrace/core';
import type { Report, StartThreads, ThreadHandle } from '../deployment.ts';
import { allocateRings } from '../exchange/channels.ts';
import { Doorbell } from '../exchange/doorbell.ts';
import { fingerprintOf, graphOf, type Topology, topologyOf } from '../topology.ts';
import { DroppedFile } from './dropped-file.ts';
import { Sampler } from './sampling.ts';
import { Splits } from './splits.ts';

const SAMPLE_EVERY_MS = 500;
/** How long threads have to close their sources and sinks before they are ended by force. */
const STOP_GRACE_MS = 2000;

export interface CoordinatorOptions {
  readonly startThreads: StartThreads;
  readonly onEvent: (event: JobEvent) => void;
  readonly cancel?: AbortSignal;
}

/** Rejects with `JobFailedError` or `JobCanceledError`. */
export function coordinate(plan: Plan, options: CoordinatorOptions): Promise<JobResult> {
  return options.cancel?.aborted ? Promise.reject(new JobCanceledError()) : new Coordinator(plan, options).run();
}

class Coordinator {
  private readonly topology: Topology;
  private readonly options: CoordinatorOptions;
  private readonly splits: Splits;
  private readonly sampler: Sampler;
  private readonly dropped: DroppedFile;
  private threads: ThreadHandle[] = [];
  private readonly endedThreads = new Set<number>();
  private stopReason: JobFailedError | JobCanceledError | undefined;
  private graceTimer: NodeJS.Timeout | undefined;
  private onEnded = (): void => {};

  constructor(plan: Plan, options: CoordinatorOptions) {
    this.topology = topologyOf(plan);
    this.options = options;
    this.splits = new Splits(this.topology);
    this.sampler = new Sampler(this.topology, this.splits);
    this.dropped = new DroppedFile(plan.droppedRecordsDir, this.splits);
  }

  async run(): Promise<JobResult> {
    const { startThreads, onEvent, cancel } = this.options;
    const startedAt = Date.now();
    const ended = new Promise<void>((resolve) => (this.onEnded = resolve));
    const onCancel = (): void => this.stop(new JobCanceledError());
    const sample = (): void => onEvent({ type: 'sample', sample: this.sampler.sample() });

    onEvent({ type: 'started', graph: graphOf(this.topology) });
    // The threads start up while the splits are listed.
    this.threads = startThreads(this.topology.slots, (thread, report) => this.take(thread, report));
    cancel?.addEventListener('abort', onCancel);
    const sampling = setInterval(sample, SAMPLE_EVERY_MS);
    this.deploy().catch((error: unknown) => this.fail(error));
    await ended;

    clearTimeout(this.graceTimer);
    cancel?.removeEventListener('abort', onCancel);
    await Promise.all(this.threads.map((thread) => thread.dispose()));
    clearInterval(sampling);
    sample();
    const reason = this.stopReason;
    if (reason) {
      onEvent(reason instanceof JobFailedError ? { type: 'failed', failure: reason.failure } : { type: 'canceled' });
      throw reason;
    }
    const result = this.result(Date.now() - startedAt);
    onEvent({ type: 'finished', result });
    return result;
  }

  private async deploy(): Promise<void> {
    await this.splits.enumerate();
    if (this.stopReason) return;
    const threadCount = this.threads.length;
    const shared = {
      fingerprint: fingerprintOf(this.topology.plan),
      threadCount,
      doorbells: Doorbell.allocate(threadCount),
      counters: this.sampler.memory,
      rings: this.topology.exchanges.map(allocateRings),
      readsSplitsInTurn: this.splits.readsInTurn,
    };
    this.threads.forEach((handle, thread) => {
      const splits = this.splits.assigned.map((bySubtask) =>
        bySubtask.map((assigned, subtask) => (subtask % threadCount === thread ? assigned : [])),
      );
      handle.send({ type: 'deploy', deployment: { ...shared, thread, splits } });
    });
  }

  private take(thread: number, report: Report): void {
    switch (report.type) {
      case 'dropped':
        try {
          this.dropped.append(report.records);
        } catch (error) {
          return this.fail(new Error(`Cannot keep the dropped records: ${toFailure(error).message}`));
        }
        return this.threads[thread].send({ type: 'dropped-stored' });
      case 'warning': {
        const position = this.splits.locate(report.origin);
        const where = position ? ` (${describePosition(position)})` : '';
        return this.options.onEvent({ type: 'warning', message: `"${report.operator}"${where}: ${report.message}` });
      }
      case 'failed': {
        const position = report.origin && this.splits.locate(report.origin);
        return this.stop(
          new JobFailedError({ ...report.failure, position }, report.cause ? { cause: report.cause } : {}),
        );
      }
      case 'ended':
        if (this.endedThreads.add(thread).size === this.threads.length) this.onEnded();
    }
  }

  private fail(error: unknown): void {
    this.stop(error instanceof JobFailedError ? error : new JobFailedError(toFailure(error), { cause: error }));
  }

  /** The first reason stands: what goes wrong while stopping is only its consequence. */
  private stop(reason: JobFailedError | JobCanceledError): void {
    if (this.stopReason) return;
    this.stopReason = reason;
    this.graceTimer = setTimeout(this.onEnded, STOP_GRACE_MS);
    for (const thread of this.threads) thread.send({ type: 'stop' });
  }

  private result(durationMs: number): JobResult {
    const total = (counts: number[]): number => counts.reduce((sum, count) => sum + count);
    const lateRecords = total(this.sampler.all('lateRecords'));
    return {
      name: this.topology.plan.name,
      durationMs,
      lateRecords,
      skippedRecords: total(this.sampler.all('skippedRecords')),
      ...(this.dropped.path && { droppedRecordsFile: this.dropped.path }),
      ...(lateRecords > 0 && { sufficientOutOfOrderness: Math.max(...this.sampler.all('disorder')) }),
    };
  }
}
