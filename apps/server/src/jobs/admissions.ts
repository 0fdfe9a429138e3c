import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { toFailure } from '@millrace/core';
import type { Bundle } from '@millrace/launcher';
import { Refusal } from '../http/errors.ts';
import { digestOf, storeCode, type JobSpec } from '../storage/job-record.ts';
import { Arrivals } from './arrivals.ts';
import type { Cluster } from './cluster.ts';
import { newId } from './ids.ts';
import type { Diversion, Job } from './job.ts';
import { firstVersion } from './versions.ts';

/** What `execute()` calls a job that is given no name. Any number of those may run. */
export const DEFAULT_NAME = 'job';
/** Each has a process while it waits. */
const MOST_WAITING = 100;

export interface SubmitOptions {
  readonly id?: string;
  /** If a dry run has shown what the script calls it. */
  readonly name?: string;
  readonly allowDuplicateName?: boolean;
  readonly diversion?: Diversion;
}

/** Lets jobs in, in the order of their submission: each needs a name that is free, and slots. */
export class Admissions {
  readonly arrivals = new Arrivals();
  readonly #cluster: Cluster;
  readonly #mayShareName = new WeakSet<Job>();
  readonly #refusals = new WeakMap<Job, Refusal>();

  constructor(cluster: Cluster) {
    this.#cluster = cluster;
  }

  /** The job is listed at once. It resolves when the job would outlive this server, and has its name if that may clash. */
  async submit(spec: JobSpec, bundle: Bundle, options: SubmitOptions = {}): Promise<string> {
    const cluster = this.#cluster;
    const { id = newId(), name = spec.name, allowDuplicateName } = options;
    this.#requireRoom(spec, id);
    if (!allowDuplicateName) this.requireFreeName(name);
    const mayClash = name === undefined && cluster.liveJobs.some((other) => other.name !== DEFAULT_NAME);
    const version = firstVersion(spec, digestOf(bundle));
    const job = cluster.add(id, { submitTime: version.time, name, versions: [version] });
    job.diversion = options.diversion;
    if (allowDuplicateName) this.#mayShareName.add(job);
    try {
      // The process starts up while the job is written, and runs nothing before that is done.
      const stored = cluster.store(job, {}, storeCode(job.folder.path, version.code, bundle));
      stored.catch(() => {});
      this.launch(job, () => stored.then(() => bundle));
      await stored;
      cluster.log.info(`Job ${id} was submitted`);
      if (mayClash && !allowDuplicateName) await this.arrivals.of(job);
      const refusal = this.#refusals.get(job);
      if (refusal) throw refusal;
      return id;
    } catch (error) {
      await cluster.cancel(job);
      await cluster.runOf(job)?.outcome;
      await cluster.archive.erase(job);
      throw error;
    }
  }

  launch(job: Job, bundle?: () => Promise<Bundle>): void {
    this.#cluster.run(job, () => this.#cluster.launchOptions(job, bundle?.()));
    this.arrivals.expect(job);
  }

  /** For each execution of the job's script, with the name of the first. A rejection fails the job. */
  async admit(job: Job, slots: number, scriptName: string): Promise<void> {
    const { pool } = this.#cluster;
    await this.arrivals.before(job);
    this.arrivals.note(job);
    if (this.#cluster.runOf(job)?.isOver !== false) return;
    // New code may call the job something else, and a deployment must find it by the name that it is listed under.
    const name = job.spec.name ?? scriptName;
    if (name !== job.name) this.#claimName(job, name);
    const granted = pool.acquire(job, slots);
    if (job.summary.waitingFor !== null) job.folder.log.info(job.summary.waitingFor);
    await granted;
  }

  leave(job: Job): void {
    this.arrivals.note(job);
    this.#cluster.pool.release(job);
  }

  requireFreeName(name: string | undefined): void {
    if (name === undefined || name === DEFAULT_NAME) return;
    const holder = this.#cluster.liveJobs.find((job) => job.name === name && job.state !== 'CANCELLING');
    if (!holder) return;
    throw new Refusal(
      409,
      `Job ${holder.id} is already running as ${JSON.stringify(name)}. To replace it, submit with --upgrade ("upgrade": true); ` +
        'to run both, give another name or --allow-duplicate-name ("allowDuplicateName": true)',
    );
  }

  #claimName(job: Job, name: string): void {
    try {
      if (!this.#mayShareName.has(job)) this.requireFreeName(name);
    } catch (error) {
      this.#refusals.set(job, error as Refusal);
      throw error;
    }
    this.#cluster.store(job, { name }).catch((error: unknown) => {
      job.folder.log.warn(`The job's name could not be stored: ${toFailure(error).message}`);
    });
  }

  #requireRoom({ parallelism = 1 }: JobSpec, id: string): void {
    const { pool, data } = this.#cluster;
    this.#cluster.requireOpen();
    const misfit = pool.misfit(parallelism);
    if (misfit !== undefined) throw new Refusal(400, misfit);
    if (pool.waiting >= MOST_WAITING) {
      throw new Refusal(429, `${MOST_WAITING} jobs are waiting for slots already. Try later, or cancel some`);
    }
    if (this.#cluster.find(id) || existsSync(join(data.jobsDir, id))) {
      throw new Refusal(409, `There is already a job with the id ${id}`);
    }
  }
}
