import { setTimeout as sleep } from 'node:timers/promises';
import { UsageError } from '@millrace/core';
import { ApiError, type Client } from '@millrace/protocol/client';
import { withServer } from '../remote.ts';

/** Well over the time that jobs have for their last checkpoint. */
const patienceMs = 60_000;

/** Returns once the server no longer listens, so that a `millrace start` may follow at once. */
export async function shutdown(url: string): Promise<void> {
  await withServer(url, async (client) => {
    await client.shutdown();
    const deadline = Date.now() + patienceMs;
    while (await answers(client)) {
      if (Date.now() > deadline) throw new UsageError(`The server at ${url} agreed to stop, but is still running`);
      await sleep(50);
    }
  });
  console.log(`The server at ${url} has stopped. Its next start resumes the jobs that were running.`);
}

function answers(client: Client): Promise<boolean> {
  return client.overview().then(
    () => true,
    (error) => error instanceof ApiError,
  );
}
