import type { JobEvent } from '@millrace/core';
import type { JobOutcome } from '@millrace/launcher';
import type { DroppedRecords, JobFailure, JobState, JobSummary, JobView } from '@millrace/protocol';
import type { JobFolder } from '../storage/job-folder.ts';
import { Execution } from './execution.ts';
import { canMove } from './moves.ts';

const KEPT_WARNINGS = 50;

/** What the server knows of one job. It does no I/O. */
export class Job {
  readonly id: string;
  readonly folder: JobFolder;
  readonly #submittedName: string | undefined;
  readonly #startTime = Date.now();
  readonly #entered = new Map<JobState, number>([['INITIALIZING', this.#startTime]]);
  #state: JobState = 'INITIALIZING';
  #endTime: number | null = null;
  #execution: Execution | undefined;
  #droppedEarlier: DroppedRecords = { late: 0, skipped: 0 };
  #failure: JobFailure | null = null;
  #warnings: string[] = [];
  #summary: JobSummary | undefined;
  #view: JobView | undefined;

  constructor(id: string, name: string | undefined, folder: JobFolder) {
    this.id = id;
    this.folder = folder;
    this.#submittedName = name;
  }

  get state(): JobState {
    return this.#state;
  }

  /** When the job entered each state that it has been in. */
  get entered(): ReadonlyMap<JobState, number> {
    return this.#entered;
  }

  /** The script's current execution, or its last. */
  get execution(): Execution | undefined {
    return this.#execution;
  }

  /** The same object for as long as nothing in it changes, and likewise `view`. */
  get summary(): JobSummary {
    return (this.#summary ??= {
      id: this.id,
      name: this.#submittedName ?? this.#execution?.graph.name ?? 'Unnamed job',
      state: this.#state,
      startTime: this.#startTime,
      endTime: this.#endTime,
      slots: this.#execution?.graph.slots ?? 0,
    });
  }

  get view(): JobView {
    return (this.#view ??= {
      ...this.summary,
      sampleTime: this.#execution?.sampleTime ?? null,
      vertices: this.#execution?.vertices(this.#state === 'CANCELLING') ?? [],
      failure: this.#failure,
      warnings: this.#warnings,
      dropped: this.#dropped(),
    });
  }

  apply(event: JobEvent): void {
    switch (event.type) {
      case 'sample':
        this.#execution?.record(event.sample);
        this.#view = undefined;
        return;
      case 'warning':
        this.#warnings = [...this.#warnings, event.message].slice(-KEPT_WARNINGS);
        this.#view = undefined;
        return;
      case 'started':
        this.#droppedEarlier = this.#dropped();
        this.#execution = new Execution(event.graph);
        this.#move('RUNNING');
        break;
      case 'finished':
        this.#execution?.end({ state: 'FINISHED', result: event.result });
        break;
      case 'failed':
        this.#execution?.end({ state: 'FAILED', failure: event.failure });
        break;
      case 'canceled':
        this.#execution?.end({ state: 'CANCELED' });
        break;
    }
    this.#summaryChanged();
  }

  /** False if the job is past cancelling. */
  beginCancel(): boolean {
    return this.#move('CANCELLING');
  }

  end(outcome: JobOutcome): void {
    if (!this.#move(outcome.state)) return;
    this.#endTime = this.#entered.get(outcome.state)!;
    this.#execution?.end(outcome);
    if (outcome.state === 'FAILED') this.#failure = outcome.failure;
    this.#summaryChanged();
  }

  #move(to: JobState): boolean {
    if (!canMove(this.#state, to)) return false;
    this.#state = to;
    this.#entered.set(to, Date.now());
    this.#summaryChanged();
    return true;
  }

  #dropped(): DroppedRecords {
    const { late = 0, skipped = 0 } = this.#execution?.dropped ?? {};
    return { late: this.#droppedEarlier.late + late, skipped: this.#droppedEarlier.skipped + skipped };
  }

  #summaryChanged(): void {
    this.#summary = undefined;
    this.#view = undefined;
  }
}
