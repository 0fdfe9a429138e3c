import { Anchor } from '@mantine/core';
import type { ReactNode } from 'react';
import { createSearchParams, Link } from 'react-router';
import { VERTEX_PARAMETER } from '../vertex-link.ts';

export const CHECKPOINT_PARAMETER = 'checkpoint';

interface ChoiceProps {
  readonly checkpointId: number;
  readonly vertexId?: string;
  readonly isChosen?: boolean;
  readonly children: ReactNode;
}

/** A link that shows a checkpoint, or one vertex of it, in detail. */
export function Choice({ checkpointId, vertexId, isChosen, children }: ChoiceProps): ReactNode {
  const search = createSearchParams({ [CHECKPOINT_PARAMETER]: String(checkpointId) });
  if (vertexId) search.set(VERTEX_PARAMETER, vertexId);
  return (
    <Anchor component={Link} to={{ search: search.toString() }} inherit aria-current={isChosen || undefined}>
      {children}
    </Anchor>
  );
}
