import type { SqlResults } from '@millrace/protocol/client';
import { client } from '../live/server.ts';
import type { Session } from './session.ts';

/** After a page with fewer rows than this, more are left to gather. */
const FEW_ROWS = 100;
const GATHERING_MS = 100;

/**
 * Carries out one statement, and gives its pages. `signal` ends a query. Any other statement is seen through, since it
 * may already have had its effect.
 */
export async function* pagesOf(session: Session, statement: string, signal: AbortSignal): AsyncGenerator<SqlResults> {
  const params = await session.use(async (sessionHandle) => {
    const parts = { params: { sessionHandle }, body: { statement } };
    return { sessionHandle, ...(await client.call('POST /sessions/:sessionHandle/statements', parts)) };
  }, signal);
  let isQuery = false;
  try {
    for (let token = 0; ;) {
      const page: SqlResults = await client.call(
        'GET /sessions/:sessionHandle/operations/:operationHandle/result/:token',
        {
          params: { ...params, token: String(token) },
          query: { rowFormat: 'PLAIN_TEXT' },
          signal: isQuery ? signal : undefined,
        },
      );
      if (page.resultType === 'EOS') {
        yield page;
        return;
      }
      if (page.resultType === 'PAYLOAD') {
        token++;
        isQuery = page.isQueryResult === true;
        yield page;
        if (!isQuery || page.results!.data.length >= FEW_ROWS) continue;
      }
      await new Promise((resolve) => setTimeout(resolve, GATHERING_MS));
    }
  } finally {
    // If this is not heard, the operation ends with its session.
    await client
      .call('DELETE /sessions/:sessionHandle/operations/:operationHandle/close', { params })
      .catch(() => undefined);
  }
}
