import type { Failure, JobEvent, JobReply } from '@millrace/core';
import type { JobOutcome } from './contract.ts';
import type { Report } from './messages.ts';

export interface ProcessEnd {
  readonly outcome: JobOutcome;
  /** Set if the process died with no verdict of its own, so that another might do better. */
  readonly crash?: Failure;
}

const milestones: JobEvent['type'][] = ['started', 'finished', 'failed', 'canceled', 'dry-run'];

/** Gathers what a job's process reports, to say how the job ended once the process is gone. */
export class JobHistory {
  #stopping = false;
  #lateRecords = 0;
  #milestone: JobEvent | undefined;
  #failure: Failure | undefined;
  #exitCall: { stack?: string } | undefined;
  #savepoint: string | undefined;
  #lastCheckpoint: JobReply | undefined;

  noteCancel(): void {
    this.#stopping = true;
  }

  noteStop(savepoint: string): void {
    this.#savepoint = savepoint;
  }

  noteLastCheckpoint(reply: JobReply): void {
    this.#lastCheckpoint = reply;
  }

  noteFailure(failure: Failure): void {
    this.#failure ??= failure;
  }

  note(report: Report): void {
    if (report.type === 'event') this.#noteEvent(report.event);
    if (report.type === 'exit-called') this.#exitCall = report;
    if (report.type !== 'script-failed') return;
    // What a script throws while it is being stopped is an effect, not a cause.
    const isEffect = this.#stopping || (this.#savepoint && report.failure.name === 'JobCanceledError');
    if (!isEffect) this.noteFailure(report.failure);
  }

  end(code: number | null, signal: NodeJS.Signals | null): ProcessEnd {
    const verdict = this.#verdict(code, signal);
    if (verdict) return { outcome: verdict };
    if (!signal) return { outcome: { state: 'FAILED', failure: this.#exitFailure(code) } };
    const crash = signalFailure(signal);
    return { outcome: { state: 'FAILED', failure: crash }, crash };
  }

  #noteEvent(event: JobEvent): void {
    if (event.type === 'finished' && !event.result.hadFinished) this.#lateRecords += event.result.lateRecords;
    if (milestones.includes(event.type)) this.#milestone = event;
  }

  #verdict(code: number | null, signal: NodeJS.Signals | null): JobOutcome | undefined {
    const last = this.#milestone;
    const finished = { state: 'FINISHED', lateRecords: this.#lateRecords, savepoint: this.#savepoint } as const;
    if (this.#failure) return { state: 'FAILED', failure: this.#failure };
    if (last?.type === 'dry-run') return { state: 'DRY_RUN', report: last.report, refusal: last.refusal };
    if (this.#savepoint && last?.type !== 'failed') return finished;
    // Ctrl-C reaches the whole process group, and ends a process that has only just started.
    if (this.#stopping || signal === 'SIGINT') return { state: 'CANCELED', checkpoint: this.#lastCheckpoint };
    // A script may catch a failure and try again, but merely logging it does not make the job a success.
    if (last?.type === 'failed') return { state: 'FAILED', failure: last.failure };
    return last?.type === 'finished' && code === 0 ? finished : undefined;
  }

  #exitFailure(code: number | null): Failure {
    if (!this.#exitCall) return { name: 'Error', message: `The job's process ended with exit code ${code}` };
    const message = `The job called process.exit(${code})${code === 0 ? ' before it had finished' : ''}`;
    return { name: 'Error', message, stack: this.#exitCall.stack };
  }
}

/** A signal from outside is an outage. One that the process brings on itself will likely come again. */
function signalFailure(signal: NodeJS.Signals): Failure {
  const failure = (what: string, isOutage: boolean): Failure => ({
    name: signal === 'SIGABRT' || signal === 'SIGTRAP' ? 'OutOfMemoryError' : 'Error',
    message: `The job's process ${what}`,
    isOutage,
  });
  switch (signal) {
    case 'SIGABRT':
    case 'SIGTRAP':
      return failure(`aborted (${signal}), most likely because it ran out of memory; see its standard error`, false);
    case 'SIGKILL':
      return failure('was killed (SIGKILL), by someone or because the machine ran out of memory', true);
    default:
      return failure(`was ended by ${signal}`, signal === 'SIGTERM' || signal === 'SIGHUP');
  }
}
