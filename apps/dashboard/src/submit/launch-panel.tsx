import { Button, Group, Stack } from '@mantine/core';
import { ApiError } from '@millrace/protocol/client';
import { useMutation } from '@tanstack/react-query';
import { Play, Workflow } from 'lucide-react';
import { useRef, type ReactNode, type SubmitEvent } from 'react';
import { useNavigate } from 'react-router';
import { Panel } from '../common/panel.tsx';
import { RequestError } from '../common/request-error.tsx';
import { isOnFlink } from '../flink/engine.ts';
import { PlanDialog } from './plan-dialog.tsx';
import { previewOf, start, type Program } from './program.ts';
import { SettingsFields } from './settings-fields.tsx';
import { SubmitError } from './submit-error.tsx';
import { text } from './text.ts';
import { useDryRun } from './use-dry-run.ts';
import { useSettings } from './use-settings.ts';

interface LaunchPanelProps {
  readonly subtitle?: string;
  readonly program: Program | undefined;
  readonly onError?: (error: Error) => void;
}

/** A job's settings, and the buttons that preview and start it. */
export function LaunchPanel({ subtitle, program, onError }: LaunchPanelProps): ReactNode {
  const navigate = useNavigate();
  const form = useRef<HTMLFormElement>(null);
  const [settings, setSettings] = useSettings();
  const preview = useDryRun((signal) => previewOf(program!, settings, signal));
  const submit = useMutation({ mutationFn: (mayShareName: boolean) => start(program!, settings, mayShareName) });
  const error = preview.error ?? submit.error;
  // Also while the job's page is on its way: nothing refuses a second job that has no name.
  const isSubmitting = submit.isPending || submit.isSuccess;

  function onPreview(): void {
    if (!form.current!.reportValidity()) return;
    submit.reset();
    preview.mutate(undefined, { onError });
  }

  function run(mayShareName = false): void {
    preview.reset();
    submit.mutate(mayShareName, { onSuccess: (id) => void navigate(`/jobs/${id}`), onError });
  }

  function onSubmit(event: SubmitEvent): void {
    event.preventDefault();
    if (program) run();
  }

  return (
    <Panel title={text.settings} subtitle={subtitle}>
      <form ref={form} onSubmit={onSubmit}>
        <Stack p="md" gap="sm">
          <SettingsFields value={settings} onChange={setSettings} />
          <Group grow gap="xs" preventGrowOverflow={false}>
            {!isOnFlink && (
              <Button
                variant="default"
                px="sm"
                disabled={!program || isSubmitting}
                leftSection={<Workflow size={15} />}
                onClick={onPreview}
              >
                {text.preview}
              </Button>
            )}
            <Button type="submit" px="sm" disabled={!program} loading={isSubmitting} leftSection={<Play size={15} />}>
              {text.submit}
            </Button>
          </Group>
          {error && (
            <div ref={error instanceof ApiError && error.location ? undefined : reveal}>
              {preview.error && <RequestError title={text.noPlan} error={preview.error} />}
              {submit.error && program && (
                <SubmitError error={submit.error} program={program} settings={settings} onRunBoth={() => run(true)} />
              )}
            </div>
          )}
        </Stack>
      </form>
      <PlanDialog
        opened={preview.isPending || preview.isSuccess}
        preview={preview.data}
        onClose={preview.reset}
        onSubmit={() => run()}
      />
    </Panel>
  );
}

/** It may be below the window's edge. An error with a place in the code is revealed by the editor instead. */
function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}
