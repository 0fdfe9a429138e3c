import { ApiError, createClient } from '@millrace/protocol/client';
import { client } from '../live/server.ts';
import { serverUrl, token } from '../live/token.ts';

const HEARTBEAT_MS = 60_000;

/** Its requests outlast the page. */
const parting = createClient(serverUrl, {
  token,
  transport: (url, request) => fetch(url, { ...request, keepalive: true }),
});

/** A session of the SQL gateway. It is opened when it is needed, and again once it has been closed or lost. */
export interface Session {
  use<Reply>(ask: (sessionHandle: string) => Promise<Reply>, signal: AbortSignal): Promise<Reply>;
  /** The server then cancels its queries, and forgets its settings and temporary tables. */
  close(): void;
}

export function createSession(): Session {
  let opened: Promise<string> | undefined;
  let heartbeat: number | undefined;

  async function open(): Promise<string> {
    heartbeat = window.setInterval(() => tell('POST /sessions/:sessionHandle/heartbeat'), HEARTBEAT_MS);
    return (await client.call('POST /sessions', { body: { sessionName: 'Dashboard' } })).sessionHandle;
  }

  /** No reply matters: a session that the server does not hear from expires. */
  function tell(route: 'POST /sessions/:sessionHandle/heartbeat' | 'DELETE /sessions/:sessionHandle'): void {
    opened?.then((sessionHandle) => parting.call(route, { params: { sessionHandle } })).catch(() => undefined);
  }

  function forget(session = opened): void {
    if (session !== opened) return;
    clearInterval(heartbeat);
    opened = undefined;
  }

  async function attempt<Reply>(ask: (sessionHandle: string) => Promise<Reply>, signal: AbortSignal): Promise<Reply> {
    signal.throwIfAborted();
    const session = (opened ??= open());
    let sessionHandle: string | undefined;
    try {
      sessionHandle = await session;
      signal.throwIfAborted();
      return await ask(sessionHandle);
    } catch (error) {
      if (sessionHandle === undefined || isLost(error)) forget(session);
      throw error;
    }
  }

  return {
    use: (ask, signal) =>
      attempt(ask, signal).catch((error: Error) => (isLost(error) ? attempt(ask, signal) : Promise.reject(error))),
    close() {
      tell('DELETE /sessions/:sessionHandle');
      forget();
    },
  };
}

function isLost(error: unknown): boolean {
  return error instanceof ApiError && error.status === 404;
}
