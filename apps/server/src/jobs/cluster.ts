import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import type { Slots } from '@millrace/protocol';
import { createJobFolder, folderBytes, removeFolder } from '../storage/job-folder.ts';
import { beyondRetention, type Retention } from '../storage/retention.ts';
import { Job } from './job.ts';
import { supervise, type Launch, type Supervised } from './supervise.ts';

export interface ClusterOptions {
  readonly jobsDir: string;
  readonly slots: number;
  readonly retention: Retention;
}

/** The server's jobs and the slots that they run in. */
export class Cluster {
  /** Of its one task manager. */
  readonly id = newId();
  readonly #options: ClusterOptions;
  readonly #jobs = new Map<string, Job>();
  readonly #running = new Map<Job, Supervised>();
  /** In the order in which they ended. */
  readonly #ended: { readonly job: Job; readonly bytes: number }[] = [];
  #tidying = Promise.resolve();
  #closing = false;

  constructor(options: ClusterOptions) {
    this.#options = options;
  }

  /** In the order of their submission. */
  get jobs(): Job[] {
    return [...this.#jobs.values()];
  }

  /** A slot is a thread, so the total grows for as long as the jobs need more. */
  get slots(): Slots {
    let taken = 0;
    for (const { execution } of this.#running.keys()) if (execution?.isRunning) taken += execution.graph.slots;
    const total = Math.max(this.#options.slots, taken);
    return { total, available: total - taken };
  }

  find(id: string): Job | undefined {
    return this.#jobs.get(id);
  }

  start(launch: Launch): { id: string; process: Supervised } {
    if (this.#closing) throw new Error('The server is shutting down');
    const id = newId();
    const folder = createJobFolder(join(this.#options.jobsDir, id), { keepsDropped: !launch.owner });
    const job = new Job(id, launch.name, folder);
    const process = supervise(job, launch);
    this.#jobs.set(id, job);
    this.#running.set(job, process);
    void process.outcome.then(() => {
      this.#running.delete(job);
      this.#tidying = this.#tidying.then(() => this.#retire(job));
    });
    return { id, process };
  }

  cancel(job: Job): void {
    this.#running.get(job)?.cancel();
  }

  async close(): Promise<void> {
    this.#closing = true;
    const running = [...this.#running.values()];
    for (const process of running) process.cancel();
    await Promise.all(running.map(({ outcome }) => outcome));
    await this.#tidying;
  }

  /** A folder that cannot be measured or removed must not take the server down. */
  async #retire(job: Job): Promise<void> {
    this.#ended.push({ job, bytes: await folderBytes(job.folder.path).catch(() => 0) });
    const expired = this.#ended.splice(0, beyondRetention(this.#ended, this.#options.retention).length);
    for (const old of expired) this.#jobs.delete(old.job.id);
    await Promise.all(expired.map((old) => removeFolder(old.job.folder.path).catch(console.error)));
  }
}

function newId(): string {
  return randomBytes(16).toString('hex');
}
