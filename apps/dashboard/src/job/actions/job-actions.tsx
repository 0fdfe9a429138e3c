import { Modal } from '@mantine/core';
import { hasEnded, type JobView } from '@millrace/protocol/client';
import { useMutation } from '@tanstack/react-query';
import { lazy, Suspense, type ComponentType, type ReactNode } from 'react';
import { Loading } from '../../common/loading.tsx';
import { useParameter } from '../../common/use-parameter.ts';
import { useCheckpoints, useHasFullRights } from '../../live/hooks.ts';
import { client } from '../../live/server.ts';
import { useLive } from '../../live/use-live.ts';
import { ActionBar } from './action-bar.tsx';
import type { ActionProps } from './action-form.tsx';
import { offeredActions, type Action } from './actions.ts';
import { CancelForm } from './cancel-form.tsx';
import { Outcome } from './outcome.tsx';
import { Progress } from './progress.tsx';
import { RescaleForm } from './rescale-form.tsx';
import { RestartForm, RestoreForm } from './restart-forms.tsx';
import { RollbackForm } from './rollback-form.tsx';
import { SavepointForm, StopForm } from './savepoint-forms.tsx';
import { text } from './text.ts';
import { useFollowed } from './use-followed.ts';

type Asking = Exclude<Action, 'checkpoint'>;

const FORMS: Record<Asking, ComponentType<ActionProps>> = {
  savepoint: SavepointForm,
  rescale: RescaleForm,
  upgrade: lazy(() => import('./upgrade-form.tsx')),
  restart: RestartForm,
  restore: RestoreForm,
  rollback: RollbackForm,
  stop: StopForm,
  cancel: CancelForm,
};

export function JobActions({ job }: { readonly job: JobView }): ReactNode {
  const mayAct = useHasFullRights();
  return mayAct && <Actions job={job} />;
}

/** The open dialog is named in the address, so that other views can link to an action. None is carried out by a link. */
function Actions({ job }: { readonly job: JobView }): ReactNode {
  const params = { jobId: job.id };
  const changes = useLive('GET /jobs/:jobId/changes', { params }).data;
  const savepoints = useLive('GET /jobs/:jobId/savepoints', { params }).data?.savepoints;
  const takesCheckpoints = Boolean(useCheckpoints(job.id)?.config);
  const [followed, follow] = useFollowed(job.id, changes?.ongoing);
  const [named = '', ask] = useParameter('action');
  const checkpoint = useMutation({
    mutationFn: () => client.call('POST /jobs/:jobId/checkpoints', { params, body: {} }),
    onSuccess: (triggered) => follow({ kind: 'checkpoint', ...triggered }),
  });
  if (!changes || !savepoints) return null;

  const hasSavepoints = savepoints.some(({ disposed }) => !disposed);
  const offered = offeredActions({ state: job.state, isBatch: job.isBatch, changes, takesCheckpoints, hasSavepoints });
  const asking = Object.hasOwn(FORMS, named) ? (named as Asking) : undefined;
  const Form = asking && FORMS[asking];
  const close = (): void => ask(undefined);

  const onBegun: ActionProps['onBegun'] = (triggered) => {
    checkpoint.reset();
    // A cancellation has no request to follow: the job's state tells of it.
    if (triggered && asking && asking !== 'cancel') follow({ kind: asking, 'request-id': triggered['request-id'] });
    close();
  };

  return (
    <>
      <ActionBar
        offered={offered}
        hasEnded={hasEnded(job.state)}
        onChoose={(action) => (action === 'checkpoint' ? checkpoint.mutate() : ask(action))}
      />
      <Modal
        opened={asking !== undefined}
        onClose={close}
        title={asking && text.titles[asking]}
        size={asking === 'upgrade' ? 1200 : 500}
        closeOnClickOutside={asking !== 'upgrade'}
        transitionProps={{ exitDuration: 0 }}
      >
        <Suspense fallback={<Loading />}>
          {Form && <Form job={job} changes={changes} onBegun={onBegun} onClose={close} />}
        </Suspense>
      </Modal>
      {checkpoint.error ? (
        <Outcome tone="bad" title={text.failed.checkpoint} onDismiss={checkpoint.reset}>
          {checkpoint.error.message}
        </Outcome>
      ) : (
        followed && (
          <Progress key={followed['request-id']} jobId={job.id} followed={followed} onDismiss={() => follow(null)} />
        )
      )}
    </>
  );
}
