import type { ReactNode } from 'react';
import { isOnFlink } from '../../flink/engine.ts';
import { text as flink } from '../../flink/text.ts';
import { useCheckpoints } from '../../live/hooks.ts';
import { client } from '../../live/server.ts';
import { ActionForm, type ActionProps } from './action-form.tsx';
import { text } from './text.ts';

export function CancelForm({ job, ...dialog }: ActionProps): ReactNode {
  const kept = useCheckpoints(job.id)?.config?.externalization;
  const keepsState = job.restorePath !== null && (!isOnFlink || (kept?.enabled && !kept.delete_on_cancellation));
  const { withState, withoutState } = isOnFlink ? flink.cancel : text.cancel;
  const effect = keepsState ? withState : withoutState;
  return (
    <ActionForm
      {...dialog}
      effect={effect(job.name)}
      isDestructive
      confirm={text.names.cancel}
      decline={text.keepRunning}
      send={() => client.cancel(job.id)}
    />
  );
}
