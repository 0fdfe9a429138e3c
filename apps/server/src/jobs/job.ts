import type { Readable } from 'node:stream';
import { sep } from 'node:path';
import type { JobOutcome, LocatedJobEvent } from '@millrace/launcher';
import { hasEnded } from '@millrace/protocol';
import type { Diagnosis, JobState, JobSummary, JobView, TaskState } from '@millrace/protocol';
import type { JobFolder } from '../storage/job-folder.ts';
import { followedTo, type JobRecord, type JobSpec } from '../storage/job-record.ts';
import type { CheckpointHistory } from './checkpoint-history.ts';
import type { Ending, Execution } from './execution.ts';
import type { FailureHistory } from './failure-history.ts';
import { isBatch } from './is-batch.ts';
import { canMove } from './moves.ts';
import { applyToStory, loadStory, newStory, saveStory, type SavedStory, type Story } from './story.ts';
import { firstVersion, runningOf } from './versions.ts';

type TaskCounts = Partial<Record<TaskState, number>>;

/** What lists of jobs need, which stays in memory for every job in the history. */
export interface JobListing {
  readonly summary: JobSummary;
  readonly name: string | undefined;
  readonly entered: readonly (readonly [JobState, number])[];
  readonly taskCounts: TaskCounts;
  /** Of its files, once it has ended. */
  readonly bytes: number | undefined;
}

export interface JobIdentity {
  readonly id: string;
  readonly folder: JobFolder;
  /** The server only shows it: the program that runs it keeps its checkpoints and dropped records. */
  readonly isWatched?: boolean;
  readonly recall?: () => SavedStory | undefined;
}

/** Takes some of what a job prints, and may hold the job back until that has been read. */
export interface Diversion {
  /** Gives the rest. */
  filter(stdout: Readable): AsyncIterable<Buffer>;
  /** The job is to end, and must be held no longer. */
  release(): void;
}

/** What the server knows of one job. It does no I/O. */
export class Job {
  readonly id: string;
  readonly folder: JobFolder;
  readonly isWatched: boolean;
  bytes: number | undefined;
  /** For its next process. */
  diversion: Diversion | undefined;
  readonly #recall: JobIdentity['recall'];
  readonly #entered: Map<JobState, number>;
  #state: JobState;
  #waitingFor: string | null = null;
  #summary: JobSummary | undefined;
  /** Either the story is in memory, or the history has it and the listing stands for it. */
  #held: { story: Story } | { listing: JobListing; recalled?: WeakRef<Story> };

  constructor({ id, folder, isWatched = false, recall }: JobIdentity, known: JobRecord | JobListing) {
    this.id = id;
    this.folder = folder;
    this.isWatched = isWatched;
    this.#recall = recall;
    const listing = 'summary' in known ? known : undefined;
    this.#held = 'summary' in known ? { listing: known } : { story: newStory(known) };
    this.#entered = new Map('summary' in known ? known.entered : [['INITIALIZING', known.submitTime]]);
    this.#state = listing?.summary.state ?? 'INITIALIZING';
    this.#summary = listing?.summary;
    this.bytes = listing?.bytes;
  }

  get state(): JobState {
    return this.#state;
  }

  /** When the job last entered each state that it has been in. */
  get entered(): ReadonlyMap<JobState, number> {
    return this.#entered;
  }

  /** The name by which it is upgraded, and that no other running job may take. */
  get name(): string | undefined {
    return 'story' in this.#held ? this.record.name : this.#held.listing.name;
  }

  get record(): JobRecord {
    return this.#story.record;
  }

  set record(record: JobRecord) {
    this.keepInMemory().record = record;
    this.#touch();
  }

  get spec(): JobSpec {
    return runningOf(this.record.versions).spec;
  }

  /** The script's current execution, or its last. */
  get execution(): Execution | undefined {
    return this.#story.progress.execution;
  }

  get checkpoints(): CheckpointHistory {
    return this.#story.checkpoints;
  }

  get failures(): FailureHistory {
    return this.#story.failures;
  }

  /** Those that it ended with. */
  get diagnoses(): readonly Diagnosis[] {
    return this.#story.notes.diagnoses;
  }

  set diagnoses(diagnoses: readonly Diagnosis[]) {
    this.keepInMemory().notes.diagnoses = diagnoses;
  }

  /** The same object for as long as nothing in it changes, and likewise `view`. */
  get summary(): JobSummary {
    return (this.#summary ??= {
      id: this.id,
      name: this.spec.name ?? this.execution?.graph.name ?? this.name ?? 'Unnamed job',
      state: this.#state,
      startTime: this.#entered.get('INITIALIZING')!,
      endTime: hasEnded(this.#state) ? this.#entered.get(this.#state)! : null,
      slots: this.execution?.graph.slots ?? 0,
      waitingFor: this.#state === 'CREATED' ? this.#waitingFor : null,
      ...(this.execution && isBatch(this.execution.graph) && { isBatch: true }),
    });
  }

  get view(): JobView {
    const story = this.#story;
    const { failure, restarts, lastRestart, warnings } = story.notes;
    return (story.view ??= {
      ...this.summary,
      ...{ failure, restarts, lastRestart, warnings },
      sampleTime: this.execution?.sampleTime ?? null,
      vertices: this.execution?.vertices(this.#state === 'CANCELLING') ?? [],
      progress: this.execution?.progress,
      restorePath: story.checkpoints.restorePath,
      dropped: story.progress.dropped,
      accumulators: this.execution?.accumulators ?? [],
    });
  }

  get taskCounts(): TaskCounts {
    if ('listing' in this.#held) return this.#held.listing.taskCounts;
    const counts: TaskCounts = {};
    for (const { state } of this.view.vertices.flatMap(({ subtasks }) => subtasks)) {
      counts[state] = (counts[state] ?? 0) + 1;
    }
    return counts;
  }

  get listing(): JobListing {
    const { summary, name, taskCounts, bytes } = this;
    return { summary, name, entered: [...this.#entered], taskCounts, bytes };
  }

  get #story(): Story {
    if ('story' in this.#held) return this.#held.story;
    const story = this.#held.recalled?.deref() ?? this.#recallStory();
    this.#held.recalled = new WeakRef(story);
    return story;
  }

  save(): SavedStory {
    return saveStory(this.#story);
  }

  keepInMemory(): Story {
    return (this.#held = { story: this.#story }).story;
  }

  /** The history has all of it now. */
  leaveToHistory(): void {
    if (hasEnded(this.#state)) this.#held = { listing: this.listing, recalled: new WeakRef(this.#story) };
  }

  /** Whether a restart would still read this, as what it was started from. */
  needsSavepoint(path: string): boolean {
    if (hasEnded(this.#state)) return false;
    const { counts, restored } = this.checkpoints;
    if (counts.completed > 0 || restored?.report.isSavepoint === false) return false;
    return this.spec.restoreFrom?.some((source) => (source + sep).startsWith(path + sep)) ?? false;
  }

  noteDisposal(savepoint: string, sameStateAt?: string): void {
    this.keepInMemory().checkpoints.noteDisposal(savepoint, sameStateAt);
    this.#story.view = undefined;
  }

  apply(event: LocatedJobEvent): void {
    applyToStory(this.keepInMemory(), event);
    if (event.type === 'started') this.#touch();
    if (event.type === 'running') this.#move('RUNNING');
    if (event.type === 'restarting') this.#move('RESTARTING');
  }

  /** Null once it has its slots. */
  waitFor(what: string | null): void {
    if (what === this.#waitingFor) return;
    this.#waitingFor = what;
    if (what !== null) this.#move('CREATED');
    this.#touch();
  }

  /** Another process is about to run its script from the top, whether or not it had ended. */
  relaunch(state: 'INITIALIZING' | 'RESTARTING'): void {
    const { progress, checkpoints, notes } = this.keepInMemory();
    progress.relaunch();
    checkpoints.abandon("The job's process ended while it was being taken");
    Object.assign(notes, { failure: null, diagnoses: [] });
    for (const end of this.#entered.keys()) if (hasEnded(end)) this.#entered.delete(end);
    if (state === 'RESTARTING') this.#entered.set(state, Date.now());
    this.#state = state;
    this.#touch();
  }

  beginCancel(): void {
    this.#move(this.#state === 'SUSPENDED' ? 'CANCELED' : 'CANCELLING');
  }

  /** Its process is gone, and the next server starts another. */
  suspend(): void {
    this.#stop('SUSPENDED', { state: 'CANCELED' });
  }

  end(outcome: JobOutcome): void {
    const ending = outcome.state === 'DRY_RUN' ? ({ state: 'FINISHED' } as const) : outcome;
    if (!this.#stop(ending.state, ending) || outcome.state !== 'FAILED') return;
    this.#story.notes.failure = outcome.failure;
    this.failures.note(outcome.failure, this.#entered.get('FAILED')!, this.execution?.graph);
  }

  #stop(state: JobState, ending: Ending): boolean {
    if (!this.#move(state)) return false;
    this.execution?.end(ending);
    this.checkpoints.abandon('The job ended while it was being taken');
    return true;
  }

  #move(to: JobState): boolean {
    if (!canMove(this.#state, to)) return false;
    this.#state = to;
    this.#entered.set(to, Date.now());
    this.#touch();
    return true;
  }

  #touch(): void {
    this.keepInMemory().view = undefined;
    this.#summary = undefined;
  }

  /** If the history has lost it, the job still answers with what its listing has. */
  #recallStory(): Story {
    const saved = this.#recall?.();
    if (saved) return loadStory({ ...saved, versions: followedTo(this.folder.path, saved.versions) });
    const versions = [firstVersion({ cwd: '', args: [] }, '')];
    return newStory({ submitTime: this.#entered.get('INITIALIZING')!, name: this.name, versions });
  }
}
