// Takes the checkpoints that Flink asks for, one at a time, and asks for those that the job itself needs.

import type { JobResult } from '@millrace/core';
import { type AgendaOptions, CheckpointFailedError, type Schedule } from '@millrace/runtime/hosting';
import type { Connection } from '../wire/connection.ts';
import { JVM, KEEPER } from '../wire/packets.ts';
import { type FlinkCheckpoint, flinkCheckpoints } from './flink-checkpoints.ts';
import type { FlinkRun } from './flink-run.ts';
import type { RemoteSlots } from './remote-slots.ts';

const FINAL_TRIES = 3;

interface FlinkAgendaOptions extends AgendaOptions {
  readonly jvm: Connection;
  readonly run: FlinkRun;
  readonly slots: RemoteSlots;
  /** Settles once the attempt may remove what it has left uncommitted. */
  readonly onFailure: (error: unknown) => Promise<void>;
}

export class FlinkAgenda implements Schedule {
  /** Whether the job ended with a savepoint, and not with its input. */
  wasStopped = false;
  private readonly options: FlinkAgendaOptions;
  private hasInputEnded = false;
  private finalTries = 0;

  constructor(options: FlinkAgendaOptions) {
    this.options = options;
  }

  request(): Promise<never> {
    return Promise.reject(new Error('Ask Flink for checkpoints and savepoints'));
  }

  noteInputEnded(): void {
    this.hasInputEnded = true;
    if (!this.wasStopped) this.trigger();
  }

  async run(): Promise<JobResult> {
    const { jvm, schedule, isFirstDueAtOnce, stop, onFailure } = this.options;
    const next = flinkCheckpoints(jvm);
    if (schedule && isFirstDueAtOnce) this.trigger();
    try {
      for (;;) {
        const result = await this.take(await next(stop));
        if (result) return result;
      }
    } catch (error) {
      await onFailure(stop.aborted ? stop.reason : error);
      throw error;
    }
  }

  private trigger(): void {
    this.options.jvm.tell(JVM, { type: 'trigger' });
  }

  /** Gives the job's result if this checkpoint ends it. */
  private async take(checkpoint: FlinkCheckpoint): Promise<JobResult | undefined> {
    const { jvm, run, slots, checkpointer, schedule, drain } = this.options;
    const { id, purpose, verdict } = checkpoint;
    const kind = purpose !== 'checkpoint' ? 'savepoint' : this.hasInputEnded ? 'final' : 'checkpoint';
    if (!schedule && kind !== 'final')
      return void jvm.tell(JVM, { type: 'begun', id, refusal: 'This job has its checkpoints turned off' });
    const halts = (this.wasStopped = purpose === 'stop' || purpose === 'drain');
    if (purpose === 'drain') drain();

    let isUnderWay = true;
    const abort = (reason: Error | undefined): void => void (reason && isUnderWay && checkpointer.abort(reason));
    try {
      const { result } = await run.during(checkpoint, () =>
        slots.during(id, abort, () => {
          const taking = checkpointer.checkpoint({ kind, halts, ...(purpose === 'drain' && { isDrained: true }) });
          void verdict.then(abort);
          jvm.tell(JVM, { type: 'begun', id });
          return taking;
        }),
      );
      return halts || kind === 'final' ? result : undefined;
    } catch (error) {
      const isHopeless = halts || (kind === 'final' && ++this.finalTries === FINAL_TRIES);
      if (!(error instanceof CheckpointFailedError) || isHopeless) throw error;
      jvm.tell(KEEPER, { type: 'decline', id, reason: error.message });
      if (kind !== 'checkpoint') this.trigger();
      return undefined;
    } finally {
      isUnderWay = false;
    }
  }
}
