import { Button, Group, Stack, Text } from '@mantine/core';
import type { DryRun, JobCode, Triggered } from '@millrace/protocol/client';
import { useQuery } from '@tanstack/react-query';
import { ListChecks } from 'lucide-react';
import { useState, type ReactNode, type SubmitEvent } from 'react';
import { useLocation } from 'react-router';
import { Loaded } from '../../common/loaded.tsx';
import { RequestError } from '../../common/request-error.tsx';
import { client } from '../../live/server.ts';
import type { LocalFile } from '../../submit/editor/local-file.ts';
import { failureIn, type SourceFailure } from '../../submit/editor/problem.ts';
import { RestoreReport } from '../../submit/restore-report.tsx';
import { SettingsFields } from '../../submit/settings-fields.tsx';
import { changeableOf, NO_SETTINGS, type Settings } from '../../submit/settings.ts';
import { joinArguments } from '../../submit/split-arguments.ts';
import type { Proposal } from '../../submit/submit-error.tsx';
import { useDryRun } from '../../submit/use-dry-run.ts';
import { ActionForm, type ActionProps } from './action-form.tsx';
import classes from './actions.module.css';
import { NewCode } from './new-code.tsx';
import { text } from './text.ts';
import { useDraft } from './use-draft.ts';

const { upgrade } = text;

export default function UpgradeForm(props: ActionProps): ReactNode {
  const params = { jobId: props.job.id };
  const code = useQuery({
    queryKey: ['present code', params],
    queryFn: () => client.call('GET /jobs/:jobId/code', { params }),
    gcTime: 0,
    staleTime: Infinity,
  });
  return <Loaded from={code}>{(present) => <Upgrade {...props} present={present} />}</Loaded>;
}

/** Only what a dry run has just passed can be confirmed: going back to the code discards its result. */
function Upgrade({ job, present, onBegun, onClose }: ActionProps & { readonly present: JobCode }): ReactNode {
  const proposal = useLocation().state as Proposal | null;
  const original = present.isOneText ? present.sources[0].text : '';
  const [edited, setEdited] = useDraft(job.id, original, proposal?.source);
  const [bundle, setBundle] = useState<LocalFile>();
  const [settings, setSettings] = useState({
    ...NO_SETTINGS,
    ...proposal?.settings,
    savepointPath: '',
    args: proposal?.settings.args || joinArguments(present.args),
  });
  const [failure, setFailure] = useState<SourceFailure>();

  const source = bundle?.text ?? edited;
  const request = (dryRun: boolean, signal?: AbortSignal): Promise<unknown> =>
    client.call('POST /jobs/:jobId/upgrade', {
      params: { jobId: job.id },
      body: { ...(present.sqlPlan === undefined ? { source } : { sql: source }), ...changeableOf(settings), dryRun },
      signal,
    });
  const dryRun = useDryRun((signal) => request(true, signal) as Promise<DryRun>);

  /** A dry run that is under way says nothing of what is changed meanwhile. */
  const changing =
    <Value,>(set: (value: Value) => void) =>
    (value: Value): void => {
      dryRun.reset();
      set(value);
    };

  function onSubmit(event: SubmitEvent): void {
    event.preventDefault();
    dryRun.mutate(undefined, { onError: (error) => setFailure(failureIn(source, error)) });
  }

  if (dryRun.data) {
    const { report, refusal } = dryRun.data;
    const drops = report?.steps.some(({ outcome }) => outcome === 'dropped');
    return (
      <ActionForm
        effect={
          refusal !== null
            ? drops
              ? upgrade.refusedToDrop
              : upgrade.refused
            : report
              ? upgrade.effect
              : upgrade.effectWithoutState
        }
        loss={refusal === null && drops && text.dropLoss}
        confirm={text.names.upgrade}
        decline={upgrade.back}
        send={refusal === null ? () => request(false) as Promise<Triggered> : undefined}
        onBegun={onBegun}
        onClose={dryRun.reset}
      >
        <RestoreReport dryRun={dryRun.data} />
      </ActionForm>
    );
  }
  return (
    <div className={classes.upgrade}>
      <NewCode
        {...{ jobId: job.id, present, original, edited, bundle, failure }}
        onEdit={changing(setEdited)}
        onBundle={changing<LocalFile | undefined>(setBundle)}
      />
      <form onSubmit={onSubmit}>
        <Stack gap="sm">
          <SettingsFields isUpgrade value={settings} onChange={changing<Settings>(setSettings)} />
          <Text size="xs" c="dimmed">
            {upgrade.dryRunHelp}
          </Text>
          <Group grow gap="xs" preventGrowOverflow={false}>
            <Button variant="default" onClick={onClose}>
              {text.notNow}
            </Button>
            <Button
              type="submit"
              disabled={source.trim() === ''}
              loading={dryRun.isPending}
              leftSection={<ListChecks size={15} />}
            >
              {upgrade.dryRun}
            </Button>
          </Group>
          {dryRun.error && <RequestError title={upgrade.dryRunFailed} error={dryRun.error} />}
        </Stack>
      </form>
    </div>
  );
}
