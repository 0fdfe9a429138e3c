import { stat } from 'node:fs/promises';
import { toFailure } from '@millrace/core';
import { hasEnded } from '@millrace/protocol';
import { checkpointHomeOf } from '../storage/checkpoint-home.ts';
import { expirableBytes, expireJobFolder, removeFolder, removeJobFolder } from '../storage/job-folder.ts';
import { beyondRetention, type Retention } from '../storage/retention.ts';
import type { Cluster } from './cluster.ts';
import type { Job } from './job.ts';

const DAY_MS = 86_400_000;

/** Holds ended jobs and their files to the bounds of retention, one task at a time. */
export class Archive {
  /** Settles when no task is left. */
  idle = Promise.resolve();
  /** The folders of forgotten jobs, which hold only their checkpoints. */
  readonly keptStates = new Set<string>();
  readonly #cluster: Cluster;
  readonly #retention: Retention;

  constructor(cluster: Cluster, retention: Retention) {
    this.#cluster = cluster;
    this.#retention = retention;
  }

  take(job: Job): void {
    this.#inTurn(async () => {
      if (!hasEnded(job.state) || !this.#cluster.find(job.id)) return;
      const { path, workDir, log } = job.folder;
      await Promise.all([removeFolder(workDir), log.file.written()]);
      job.bytes = await expirableBytes(path);
      if (this.#cluster.find(job.id)) this.#cluster.history.noteChange(job);
    });
    this.#inTurn(() => this.#expireJobs());
  }

  /** For a job that was refused after all. */
  erase(job: Job): Promise<void> {
    this.#cluster.forget(job);
    this.#inTurn(() => job.folder.log.file.written().then(() => removeJobFolder(job.folder.path)));
    return this.idle;
  }

  sweep(): void {
    this.#inTurn(() => this.#expireJobs());
    for (const path of this.keptStates) this.#inTurn(() => this.#expireState(path));
  }

  async #expireJobs(): Promise<void> {
    const { jobs, changes, log } = this.#cluster;
    const ended = jobs.filter((job) => hasEnded(job.state) && !changes.isChanging(job));
    ended.sort((a, b) => a.summary.endTime! - b.summary.endTime!);
    const sized = ended.map((job) => ({ job, bytes: job.bytes ?? 0 }));
    const expired = beyondRetention(sized, this.#retention).map(({ job }) => job);
    for (const job of expired) this.#cluster.forget(job);
    for (const { id, folder } of expired) {
      if (!(await expireJobFolder(folder.path))) continue;
      this.keptStates.add(folder.path);
      log.info(
        `Job ${id} has left the history. Its checkpoints stay in ${checkpointHomeOf(folder.path)} for ${this.#retention.stateDays} days`,
      );
    }
  }

  /** Deleting the rest of the folder was the last thing to change it. */
  async #expireState(path: string): Promise<void> {
    const since = (await stat(path).catch(() => undefined))?.mtimeMs;
    if (since !== undefined) {
      const home = checkpointHomeOf(path);
      const isNeeded = this.#cluster.liveJobs.some((job) => job.needsSavepoint(path) || job.needsSavepoint(home));
      if (isNeeded || Date.now() - since < this.#retention.stateDays * DAY_MS) return;
      await removeJobFolder(path);
      this.#cluster.log.warn(
        `The checkpoints in ${home} were deleted, ${this.#retention.stateDays} days after their job left the history`,
      );
    }
    this.keptStates.delete(path);
  }

  /** A folder that cannot be measured or removed must not take the server down. */
  #inTurn(task: () => Promise<void>): void {
    this.idle = this.idle
      .then(task)
      .catch((error: unknown) => this.#cluster.log.warn(`Old files could not be tidied: ${toFailure(error).message}`));
  }
}
