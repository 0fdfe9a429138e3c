import type { Failure, JobEvent } from '@millrace/core';
import type { JobOutcome } from './contract.ts';
import type { Report } from './messages.ts';

/** Gathers what a job's process reports, to say how the job ended once the process is gone. */
export class JobHistory {
  #stopping = false;
  #lateRecords = 0;
  #lastEvent: JobEvent | undefined;
  #failure: Failure | undefined;
  #exitCall: { stack?: string } | undefined;

  noteCancel(): void {
    this.#stopping = true;
  }

  note(report: Report): void {
    switch (report.type) {
      case 'event':
        if (report.event.type === 'finished') this.#lateRecords += report.event.result.lateRecords;
        if (report.event.type !== 'sample' && report.event.type !== 'warning') this.#lastEvent = report.event;
        break;
      case 'script-failed':
        // What a script throws while it is being stopped is an effect, not a cause.
        if (!this.#stopping) this.#failure ??= report.failure;
        break;
      case 'exit-called':
        this.#exitCall = report;
        break;
      case 'output-closed':
        this.noteCancel();
    }
  }

  outcome(code: number | null, signal: NodeJS.Signals | null): JobOutcome {
    if (this.#failure) return { state: 'FAILED', failure: this.#failure };
    // Ctrl-C reaches the whole process group, and ends a process that has only just started.
    if (this.#stopping || signal === 'SIGINT') return { state: 'CANCELED' };
    // A script may catch a failure and try again, but merely logging it does not make the job a success.
    if (this.#lastEvent?.type === 'failed') return { state: 'FAILED', failure: this.#lastEvent.failure };
    if (this.#lastEvent?.type === 'finished' && code === 0)
      return { state: 'FINISHED', lateRecords: this.#lateRecords };
    const message = signal ? describeSignal(signal) : this.#describeExit(code);
    return { state: 'FAILED', failure: { name: 'Error', message, stack: this.#exitCall?.stack } };
  }

  #describeExit(code: number | null): string {
    if (!this.#exitCall) return `The job's process ended with exit code ${code}`;
    return `The job called process.exit(${code})${code === 0 ? ' before it had finished' : ''}`;
  }
}

function describeSignal(signal: NodeJS.Signals): string {
  switch (signal) {
    case 'SIGABRT':
    case 'SIGTRAP':
      return `The job's process aborted (${signal}), most likely because it ran out of memory; see its standard error`;
    case 'SIGKILL':
      return "The job's process was killed (SIGKILL), by someone or because the machine ran out of memory";
    default:
      return `The job's process was ended by ${signal}`;
  }
}
