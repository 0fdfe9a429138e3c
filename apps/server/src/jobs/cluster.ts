import { join } from 'node:path';
import { describeFailure, type InspectionQuery, type JobReply, type JobRequest } from '@millrace/core';
import {
  SpareProcess,
  type Bundle,
  type JobOutcome,
  type LaunchOptions,
  type LocatedJobEvent,
} from '@millrace/launcher';
import type { Slots } from '@millrace/protocol';
import { History } from '../history/history.ts';
import { Refusal } from '../http/errors.ts';
import type { SqlLimits } from '../sql/limits.ts';
import { Sql } from '../sql/sql.ts';
import { placeCheckpoints } from '../storage/checkpoint-home.ts';
import type { DataFolder } from '../storage/data-folder.ts';
import { ServerLog } from '../storage/event-log.ts';
import { checkpointDirOf, inputsDirOf, jobFolderAt, makeJobFolder } from '../storage/job-folder.ts';
import { loadCode, storeRecord, type JobRecord } from '../storage/job-record.ts';
import { OUTPUT_LIMITS } from '../storage/output-log.ts';
import type { Retention } from '../storage/retention.ts';
import { Admissions } from './admissions.ts';
import { Archive } from './archive.ts';
import { Changes } from './changes.ts';
import { DryRuns } from './dry-runs.ts';
import { newId } from './ids.ts';
import { JobRun } from './job-run.ts';
import { Job, type JobListing } from './job.ts';
import { SlotPool } from './slots.ts';
import { firstVersion, runningOf } from './versions.ts';

export interface ClusterOptions {
  readonly data: DataFolder;
  /** Where new jobs keep their checkpoints, if not in their own folders. */
  readonly checkpointDir?: string;
  readonly slots: number;
  readonly retention: Retention;
  /** In bytes, for each job that sets none. */
  readonly memoryLimit: number;
  readonly sqlLimits?: Partial<SqlLimits>;
}

/** The server's jobs and the slots that they run in. */
export class Cluster {
  /** Of its one task manager. */
  readonly id = newId();
  readonly data: DataFolder;
  readonly memoryLimit: number;
  readonly log: ServerLog;
  readonly history: History;
  readonly pool: SlotPool;
  readonly archive: Archive;
  readonly dryRuns: DryRuns;
  readonly spare: SpareProcess;
  readonly sql: Sql;
  readonly admissions = new Admissions(this);
  readonly changes = new Changes(this);
  phase: 'resuming' | 'ready' | 'closing' = 'resuming';
  readonly #checkpointDir: string | undefined;
  readonly #jobs = new Map<string, Job>();
  /** Those that have not ended. */
  readonly #runs = new Map<Job, JobRun>();
  readonly #writes = new WeakMap<Job, Promise<unknown>>();
  readonly #listeners: ((job: Job, event: LocatedJobEvent) => void)[] = [];
  readonly #endListeners: ((job: Job) => void)[] = [];

  constructor({ data, checkpointDir, slots, retention, memoryLimit, sqlLimits }: ClusterOptions) {
    this.data = data;
    this.#checkpointDir = checkpointDir;
    this.memoryLimit = memoryLimit;
    this.log = new ServerLog(data.logFile);
    this.history = new History(data.historyFile, (text) => this.log.warn(text));
    this.pool = new SlotPool(slots);
    this.archive = new Archive(this, retention);
    this.spare = new SpareProcess(memoryLimit);
    this.dryRuns = new DryRuns(data.jobsDir, memoryLimit, this.spare);
    this.sql = new Sql(data.path, sqlLimits);
  }

  /** In the order of their submission. */
  get jobs(): Job[] {
    return [...this.#jobs.values()];
  }

  get liveJobs(): Job[] {
    return [...this.#runs.keys()];
  }

  get slots(): Slots {
    return this.pool.slots;
  }

  find(id: string): Job | undefined {
    return this.#jobs.get(id);
  }

  runOf(job: Job): JobRun | undefined {
    return this.#runs.get(job);
  }

  add(id: string, known: JobRecord | JobListing, isWatched = false): Job {
    const folder = jobFolderAt(join(this.data.jobsDir, id));
    const job = new Job({ id, folder, isWatched, recall: () => this.history.story(id) }, known);
    this.#jobs.set(id, job);
    return job;
  }

  forget(job: Job): void {
    this.#jobs.delete(job.id);
    this.history.forget(job);
  }

  /** Resolves once the record would outlive this server. Writes keep their order, and wait for `after`. */
  store(job: Job, change: Partial<JobRecord>, after?: Promise<void>): Promise<void> {
    job.record = { ...job.record, ...change };
    this.history.noteChange(job);
    const turn = Promise.all([this.#writes.get(job), after]);
    const written = turn.then(() => storeRecord(job.folder.path, job.record));
    this.#writes.set(job, Promise.allSettled([written]));
    return written;
  }

  /** How to run the version that is due, which goes on from its latest checkpoint if it has one. */
  launchOptions(job: Job, bundle?: Promise<Bundle>, observe?: LaunchOptions['onEvent']): LaunchOptions {
    const { path, workDir, droppedRecordsDir } = job.folder;
    const version = runningOf(job.record.versions);
    let scriptName: string | undefined;
    return {
      ...{ ...version.spec, workDir, droppedRecordsDir, stdio: 'pipe' },
      droppedFileBytes: OUTPUT_LIMITS.segmentBytes,
      bundle: bundle ?? loadCode(path, version.code),
      checkpointDir: checkpointDirOf(path, version),
      memoryLimit: version.spec.memoryLimit ?? this.memoryLimit,
      inputs: { dir: inputsDirOf(path) },
      spare: this.spare,
      admit: (slots) => this.admissions.admit(job, slots, scriptName!),
      onEvent: (event) => {
        if (event.type === 'started') scriptName ??= event.graph.name;
        this.#tell(job, event, observe);
      },
    };
  }

  /** Without `launch`, a change must follow in the same turn. */
  run(job: Job, launch?: () => LaunchOptions): JobRun {
    this.requireOpen();
    makeJobFolder(job.folder);
    // A query does not outlive this server.
    if (this.#checkpointDir !== undefined && !job.isWatched && !job.spec.isQuery)
      placeCheckpoints(job.folder.path, this.#checkpointDir);
    const run = new JobRun(job, launch?.());
    this.#runs.set(job, run);
    this.history.noteChange(job);
    void run.outcome.then((outcome) => this.#conclude(job, outcome));
    return run;
  }

  watch(launch: LaunchOptions): { id: string; process: JobRun } {
    const { cwd, args, parallelism, restoreFrom, checkpointInterval, stateBackend } = launch;
    const versions = [firstVersion({ cwd, args, parallelism, restoreFrom, checkpointInterval, stateBackend }, '')];
    const job = this.add(newId(), { submitTime: Date.now(), versions }, true);
    const onEvent = (event: LocatedJobEvent): void => {
      if (event.type === 'started') this.pool.take(job, event.graph.slots);
      this.#tell(job, event, launch.onEvent);
    };
    return { id: job.id, process: this.run(job, () => ({ ...launch, inputs: {}, onEvent })) };
  }

  async cancel(job: Job): Promise<void> {
    await this.#writes.get(job);
    await this.#runs.get(job)?.cancelDurably();
  }

  /** Undefined if the job has ended. */
  request(job: Job, request: JobRequest): Promise<JobReply> | undefined {
    return this.#runs.get(job)?.request(request);
  }

  /** Rejects with a message for users. */
  async inspect(job: Job, query: InspectionQuery): Promise<unknown> {
    const run = this.#runs.get(job);
    if (!run) throw new Error(`Job ${job.id} has already ended as ${job.state}`);
    return run.inspect(query);
  }

  /** The listener gets every event of every job, once the job has taken it in. */
  onEvent(listener: (job: Job, event: LocatedJobEvent) => void): void {
    this.#listeners.push(listener);
  }

  /** The listener is called before the ended job is stored. */
  onEnd(listener: (job: Job) => void): void {
    this.#endListeners.push(listener);
  }

  requireOpen(): void {
    if (this.phase === 'closing') throw new Refusal(503, 'The server is shutting down');
  }

  async close(): Promise<void> {
    this.phase = 'closing';
    this.spare.close();
    const runs = [...this.#runs];
    for (const [job, run] of runs) run[job.spec.isQuery ? 'cancel' : 'suspend']();
    await Promise.all([this.dryRuns.close(), this.sql.close(), ...runs.map(([, run]) => run.outcome)]);
    await Promise.all([this.changes.idle(), ...runs.map(([job]) => this.#writes.get(job) ?? Promise.resolve())]);
    await this.archive.idle;
    this.log.info('The server has stopped');
    await Promise.all([this.log, ...runs.map(([job]) => job.folder.log)].map(({ file }) => file.written()));
  }

  #tell(job: Job, event: LocatedJobEvent, observe?: LaunchOptions['onEvent']): void {
    if (event.type === 'sample') this.history.noteSample(job, event.sample.time);
    else this.history.noteChange(job);
    observe?.(event);
    for (const listener of this.#listeners) listener(job, event);
  }

  #conclude(job: Job, outcome: JobOutcome): void {
    this.admissions.leave(job);
    if (job.state === 'FAILED' && outcome.state === 'FAILED') {
      job.folder.log.warn(`FAILED. ${describeFailure(outcome.failure)}`);
    } else job.folder.log.info(job.state);
    this.log.info(`Job ${job.id} is ${job.state}`);
    this.history.noteChange(job);
    if (job.state === 'SUSPENDED') return;
    this.#runs.delete(job);
    for (const listener of this.#endListeners) listener(job);
    this.history.flush();
    this.archive.take(job);
  }
}
