import { setTimeout as sleep } from 'node:timers/promises';
import { type JobResult, toFailure, UsageError } from '@millrace/core';
import { NEVER_MS } from '../settings.ts';
import { describeException } from './exceptions.ts';

const POLL_MS = 200;
/** How long a wait bears with a cluster that does not answer, as while its JobManagers elect a leader. */
const OUTAGE_PATIENCE_MS = 120_000;
const ENDED = ['FINISHED', 'FAILED', 'CANCELED'];

export interface FlinkJob {
  readonly jid: string;
  readonly name: string;
  readonly state: string;
  readonly vertices: readonly { readonly id: string; readonly name: string; readonly status: string }[];
}

/** Flink has answered, with an error. */
export class RefusedError extends UsageError {
  readonly status: number;

  constructor(message: string, status: number) {
    super(message);
    this.status = status;
  }
}

export function hasEnded({ state }: FlinkJob): boolean {
  return ENDED.includes(state);
}

/** A session cluster, by the address of its REST API. */
export class FlinkCluster {
  readonly url: string;

  constructor(url: string) {
    this.url = url.replace(/\/+$/, '');
  }

  /** Gives the job's id. The JobManager plans the job, so this rejects with what is wrong in it. */
  async submit(jar: Uint8Array): Promise<string> {
    const form = new FormData();
    form.set('jarfile', new Blob([jar], { type: 'application/x-java-archive' }), 'millrace-job.jar');
    const { filename } = await this.call<{ filename: string }>('POST', '/jars/upload', form).catch((error: unknown) => {
      if (!(error instanceof RefusedError && error.status === 404)) throw error;
      throw new UsageError(`${this.url} takes no jars. It must be a Flink session cluster with web.submit.enable on`);
    });
    const path = `/jars/${encodeURIComponent(filename.split('/').at(-1)!)}`;
    try {
      return (await this.call<{ jobid: string }>('POST', `${path}/run`, {})).jobid;
    } finally {
      await this.call('DELETE', path).catch(() => {});
    }
  }

  async waitFor(jobId: string, condition: (job: FlinkJob) => boolean | Promise<boolean>): Promise<FlinkJob> {
    for (let answeredAt = Date.now(); ; await sleep(POLL_MS)) {
      try {
        const job = await this.call<FlinkJob>('GET', `/jobs/${jobId}`);
        if (await condition(job)) return job;
        answeredAt = Date.now();
      } catch (error) {
        if (Date.now() - answeredAt > OUTAGE_PATIENCE_MS) throw error;
      }
    }
  }

  /** True also for a job that takes none. */
  async hasCheckpointed(jobId: string): Promise<boolean> {
    const { interval } = await this.call<{ interval: number }>('GET', `/jobs/${jobId}/checkpoints/config`);
    const { counts } = await this.call<{ counts: { completed: number } }>('GET', `/jobs/${jobId}/checkpoints`);
    return interval >= NEVER_MS || counts.completed > 0;
  }

  /** The latest, if the job has had one. */
  async failureOf(jobId: string): Promise<string | undefined> {
    const { exceptionHistory } = await this.call<{ exceptionHistory: { entries: { stacktrace: string }[] } }>(
      'GET',
      `/jobs/${jobId}/exceptions?maxExceptions=1`,
    );
    return exceptionHistory.entries.map(({ stacktrace }) => describeException(stacktrace)).at(0);
  }

  /** Of one of our jobs that has finished. */
  async resultOf(jobId: string): Promise<JobResult | undefined> {
    const reply = await this.call<{ 'user-task-accumulators': { name: string; value: string }[] }>(
      'GET',
      `/jobs/${jobId}/accumulators`,
    );
    const results = reply['user-task-accumulators'].find(({ name }) => name === 'millrace.result')?.value;
    return (JSON.parse(results ?? '[]') as JobResult[]).at(0);
  }

  /** Any of Flink's routes. A body is a form or JSON. */
  async call<Reply>(method: string, path: string, body?: object): Promise<Reply> {
    const content = body instanceof FormData ? body : body && JSON.stringify(body);
    const response = await this.send(path, { method, body: content });
    return (await response.json().catch(() => Promise.reject(this.#foreign(response)))) as Reply;
  }

  /** Resolves once Flink has accepted the request, with the reply still to be read. */
  async send(path: string, request: RequestInit): Promise<Response> {
    const response = await fetch(this.url + path, request).catch((error: unknown) => {
      throw new UsageError(`Cannot reach Flink at ${this.url}: ${toFailure(error).message}`);
    });
    if (response.ok) return response;
    const reply = (await response.json().catch(() => undefined)) as { errors?: string[] } | undefined;
    if (!reply?.errors) throw this.#foreign(response);
    throw new RefusedError(describeException(reply.errors.join('\n')), response.status);
  }

  #foreign({ status }: Response): RefusedError {
    return new RefusedError(`${this.url} does not answer as Flink does (${status})`, status);
  }
}
