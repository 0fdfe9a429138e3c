// The commands that act on a server's jobs. Each waits for its result; standard output gets that alone, for scripts.

import { setTimeout as sleep } from 'node:timers/promises';
import { UsageError } from '@millrace/core';
import { ApiError, hasEnded, type Client, type JobState } from '@millrace/protocol/client';
import { findJob, formatJobs } from '../find-job.ts';
import { withServer } from '../remote.ts';

const pollMs = 50;

export interface ServerOptions {
  readonly server: string;
}

export interface StopOptions extends ServerOptions {
  readonly drain?: boolean;
  readonly savepointDir?: string;
}

export interface CancelOptions extends ServerOptions {
  /** A folder, or true for the server's own. */
  readonly withSavepoint?: string | true;
}

export async function list({ server }: ServerOptions): Promise<void> {
  console.log(formatJobs((await withServer(server, (client) => client.jobs())).jobs));
}

export function checkpoint(job: string, { server }: ServerOptions): Promise<void> {
  return withJob(server, job, async (client, id) => console.log(String(await client.checkpoint(id))));
}

export function savepoint(job: string, directory: string | undefined, { server }: ServerOptions): Promise<void> {
  return withJob(server, job, async (client, id) => console.log(await client.savepoint(id, { directory })));
}

export async function disposeSavepoint(path: string, { server }: ServerOptions): Promise<void> {
  await withServer(server, (client) => client.disposeSavepoint(path));
  console.error(`Deleted the savepoint ${path}`);
}

export function stop(job: string, { server, drain, savepointDir: directory }: StopOptions): Promise<void> {
  return withJob(server, job, async (client, id) => {
    console.log(await client.stop(id, { directory, drain }));
    await awaitEnd(client, id, 'FINISHED');
    console.error(`Job ${id} has stopped`);
  });
}

export function cancel(job: string, { server, withSavepoint }: CancelOptions): Promise<void> {
  return withJob(server, job, async (client, id) => {
    const directory = withSavepoint === true ? undefined : withSavepoint;
    if (withSavepoint) console.log(await client.savepoint(id, { directory, cancel: true }));
    else await client.cancel(id);
    await awaitEnd(client, id, 'CANCELED');
    console.error(`Job ${id} is cancelled`);
  });
}

function withJob(server: string, job: string, act: (client: Client, id: string) => Promise<void>): Promise<void> {
  return withServer(server, async (client) => act(client, await findJob(client, job)));
}

async function awaitEnd(client: Client, id: string, expected: JobState): Promise<void> {
  for (; ; await sleep(pollMs)) {
    // No job outlives its server, and that of `run --ui` goes when its job does.
    const state = await client.status(id).catch((error: unknown) => {
      if (error instanceof ApiError) throw error;
      return expected;
    });
    if (state === expected) return;
    if (hasEnded(state)) throw new UsageError(`Job ${id} has ended as ${state}, not as ${expected}`);
  }
}
