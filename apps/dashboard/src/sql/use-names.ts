import type { SqlCatalogs, SqlCompletion } from '@millrace/protocol/client';
import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { client } from '../live/server.ts';
import type { Session } from './session.ts';
import type { Runner } from './use-run.ts';

export interface Names extends SqlCatalogs {
  readonly completions: readonly SqlCompletion[];
}

/** What a session knows by name. It is read again when a run comes to a query, and when it ends. */
export function useNames(session: Session, run: Runner['run']): UseQueryResult<Names> {
  const lastJob = run?.steps.findLast(({ jobId }) => jobId)?.jobId;
  return useQuery({
    queryKey: ['sql names', run?.number, run?.isOver, lastJob],
    queryFn: ({ signal }) =>
      session.use(async (sessionHandle) => {
        const parts = { params: { sessionHandle }, signal };
        const [catalogs, completions] = await Promise.all([
          client.call('GET /sessions/:sessionHandle/catalogs', parts),
          client.call('GET /sessions/:sessionHandle/completions', parts),
        ]);
        return { ...catalogs, ...completions };
      }, signal),
    enabled: !run || run.isOver || lastJob !== undefined,
    placeholderData: keepPreviousData,
    // Others may change the catalog.
    refetchOnWindowFocus: true,
    gcTime: 0,
  });
}
