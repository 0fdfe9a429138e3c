// A server with its jobs and their watchers, and the things that are done to them.

import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { JobProcessUsage, Triggered } from '../../packages/protocol/src/client.ts';
import { outcomeOf } from '../../packages/protocol/src/operate.ts';
import { type BenchServer, forkSockets, nextMessage, startServer } from '../control-plane/server.ts';
import type { SocketsOrder, SocketsTally } from '../control-plane/sockets.ts';
import { type Reading, readGauges } from './gauges.ts';
import { DISTURBED, type SoakJob, STEADY } from './jobs.ts';
import { Ledger } from './ledger.ts';

const SOCKETS_PER_JOB = 4;
const MAX_PARALLELISM = 3;
const PATIENCE_MS = 120_000;
const CHANGE = 'GET /jobs/:jobId/changes/:triggerId';

interface Running {
  readonly jobId: string;
  readonly ledger: Ledger;
  version: number;
  parallelism: number;
}

/** Each disturbance returns once what it has hit commits output again. */
export class Soak {
  private readonly jobs = new Map<SoakJob, Running>();
  private readonly sockets = forkSockets();
  private readonly folder: string;
  private readonly rate: number;
  private server: BenchServer;

  constructor(server: BenchServer, folder: string, rate: number) {
    this.server = server;
    this.folder = folder;
    this.rate = rate;
  }

  async submitAll(): Promise<void> {
    for (const job of [STEADY, ...DISTURBED]) {
      const { name, code, valueAt } = job;
      const jobId = await this.server.client.submit({ name, checkpointInterval: '1s', ...code(1, this.rate) });
      this.jobs.set(job, { jobId, ledger: new Ledger(join(this.folder, name), valueAt), version: 1, parallelism: 1 });
    }
    await this.awaitOutput(...this.jobs.keys());
    await this.watchAnew();
  }

  async kill(job: SoakJob): Promise<void> {
    process.kill((await this.processOf(job)).pid, 'SIGKILL');
    await this.awaitOutput(job);
  }

  async rescale(job: SoakJob): Promise<void> {
    const running = this.jobs.get(job)!;
    running.parallelism = (running.parallelism % MAX_PARALLELISM) + 1;
    const parts = { params: { jobId: running.jobId }, body: { parallelism: running.parallelism } };
    await this.server.client.operate('POST /jobs/:jobId/rescale', parts, CHANGE);
    await this.awaitOutput(job);
  }

  async upgrade(job: SoakJob): Promise<void> {
    const running = this.jobs.get(job)!;
    const params = { jobId: running.jobId };
    const body = job.code(++running.version, this.rate);
    const { client } = this.server;
    const reply = (await client.call('POST /jobs/:jobId/upgrade', { params, body })) as Triggered;
    await outcomeOf(() => client.call(CHANGE, { params: { ...params, triggerId: reply['request-id'] } }));
    await this.awaitOutput(job);
  }

  async killServer(): Promise<void> {
    await this.server.end('SIGKILL');
    this.server = await startServer(this.folder, {});
    await this.awaitOutput(...this.jobs.keys());
    await this.watchAnew();
  }

  /** Replaces the watchers, as people who reload their dashboards do. */
  async measure(): Promise<Reading> {
    const { lost } = await this.watchAnew();
    if (lost > 0) throw new Error(`The server has dropped ${lost} WebSockets`);
    return readGauges(await this.server.footprint(), await this.processOf(STEADY), this.folder);
  }

  /** Stops the jobs, and gives how many results each has written. */
  async finish(): Promise<Map<string, number>> {
    for (const { jobId, ledger } of this.jobs.values()) {
      await this.server.client.stop(jobId);
      await this.server.awaitState(jobId, 'FINISHED');
      ledger.close();
    }
    return new Map(Array.from(this.jobs, ([{ name }, { ledger }]) => [name, ledger.complete]));
  }

  async close(): Promise<void> {
    this.sockets.kill();
    await this.server.end('SIGTERM');
  }

  /** A process that was just killed may have committed once more, so it waits for two steps forward. */
  private async awaitOutput(...jobs: readonly SoakJob[]): Promise<void> {
    const deadline = Date.now() + PATIENCE_MS;
    for (let step = 0; step < 2; step++) {
      this.collect();
      const before = new Map(jobs.map((job) => [job, this.jobs.get(job)!.ledger.complete]));
      for (const [job, complete] of before) {
        const { jobId, ledger } = this.jobs.get(job)!;
        while (ledger.complete === complete) {
          if (Date.now() > deadline)
            throw new Error(`The job ${job.name} (${jobId}) has not written result ${complete}`);
          await sleep(200);
          this.collect();
        }
        await this.server.awaitState(jobId, 'RUNNING');
      }
    }
  }

  private collect(): void {
    for (const { ledger } of this.jobs.values()) ledger.collect();
  }

  private watchAnew(): Promise<SocketsTally> {
    const jobIds = [...this.jobs.values()].flatMap(({ jobId }) => Array<string>(SOCKETS_PER_JOB).fill(jobId));
    this.sockets.send({ url: this.server.client.liveUrl, jobIds } satisfies SocketsOrder);
    return nextMessage(this.sockets);
  }

  private async processOf(job: SoakJob): Promise<JobProcessUsage> {
    const { client } = this.server;
    const [{ id: taskManagerId }] = (await client.call('GET /taskmanagers')).taskmanagers;
    const { processes } = await client.call('GET /taskmanagers/:taskManagerId/usage', { params: { taskManagerId } });
    const found = processes.find(({ jobId }) => jobId === this.jobs.get(job)!.jobId);
    if (!found) throw new Error(`The job ${job.name} has no process`);
    return found;
  }
}
