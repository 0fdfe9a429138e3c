import type { SqlCheck } from '@millrace/protocol/client';
import { client } from '../live/server.ts';
import type { Session } from './session.ts';

/** It changes nothing, and runs nothing. */
export function checkScript(session: Session, script: string, signal: AbortSignal): Promise<SqlCheck> {
  return session.use(
    (sessionHandle) =>
      client.call('POST /sessions/:sessionHandle/check', { params: { sessionHandle }, body: { script }, signal }),
    signal,
  );
}
