import { setTimeout as sleep } from 'node:timers/promises';
import type { Command } from 'commander';
import { ApiError, type Client } from '@millrace/protocol/client';
import { action, type Result } from '../output/result.ts';
import { serverCommand, withServer, type RemoteOptions } from '../remote.ts';
import { pollMs } from '../waiting.ts';

/** Well over the time that jobs have for their last checkpoint. */
const patienceMs = 60_000;

export function addShutdownCommand(program: Command): void {
  serverCommand(program, 'shutdown', 'stop a server; its next start resumes its jobs').action(action(shutdown));
}

/** Returns once the server no longer listens, so that a `millrace start` may follow at once. */
function shutdown(options: RemoteOptions): Promise<Result> {
  return withServer({ timeout: patienceMs, ...options }, async ({ url, client, show }) => {
    const { flink } = await client.call('DELETE /cluster');
    show('Jobs are taking a last checkpoint');
    while (await answers(client)) await sleep(pollMs);
    const jobs = flink ? `The jobs go on at ${flink}.` : 'Its next start resumes the jobs that were running.';
    const text = `The server at ${url} has stopped. ${jobs}`;
    return { json: { url, stopped: true }, text };
  });
}

/** A proxy answers for a server that has gone, with 502 or 504. */
function answers(client: Client): Promise<boolean> {
  return client.overview().then(
    () => true,
    (error) => error instanceof ApiError && error.status !== 502 && error.status !== 504,
  );
}
