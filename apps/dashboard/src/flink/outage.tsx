import type { ReactNode } from 'react';
import { RequestError } from '../common/request-error.tsx';
import { useOverview } from '../live/hooks.ts';
import { useLive } from '../live/use-live.ts';
import { isOnFlink } from './engine.ts';
import { text } from './text.ts';

/** Says so while the cluster is away. A page stays below that, unless it has never had anything to show. */
export function Outage({ children }: { readonly children: ReactNode }): ReactNode {
  const { error } = useLive('GET /overview', isOnFlink ? {} : null);
  const hasAnswered = useOverview() !== undefined;
  return (
    <>
      {error && <RequestError title={text.away} error={error} />}
      {(hasAnswered || !error) && children}
    </>
  );
}
