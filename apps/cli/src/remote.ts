import { UsageError } from '@millrace/core';
import { ApiError, createClient, type Client } from '@millrace/protocol/client';

/** Talks to a server, and turns a refusal or a failed connection into a message for the user. */
export async function withServer<T>(url: string, talk: (client: Client) => Promise<T>): Promise<T> {
  try {
    return await talk(createClient(url));
  } catch (error) {
    if (error instanceof ApiError) throw new UsageError(error.message);
    if (!(error instanceof TypeError && error.cause instanceof Error)) throw error;
    const { code, message } = error.cause as NodeJS.ErrnoException;
    throw new UsageError(
      code === 'ECONNREFUSED'
        ? `No server is running at ${url}. Start one with "millrace start", or name another with --server.`
        : `Cannot reach ${url}: ${message}`,
    );
  }
}

export function jobPage(serverUrl: string, jobId: string): string {
  return `${serverUrl}/#/jobs/${jobId}`;
}
