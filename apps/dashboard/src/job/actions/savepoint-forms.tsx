import { Checkbox, TextInput } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { isOnFlink } from '../../flink/engine.ts';
import { text as flink } from '../../flink/text.ts';
import { client } from '../../live/server.ts';
import { ActionForm, type ActionProps } from './action-form.tsx';
import { text } from './text.ts';

export function SavepointForm({ job, ...dialog }: ActionProps): ReactNode {
  const [folder, setFolder] = useState('');
  const parts = { params: { jobId: job.id }, body: { 'target-directory': folder.trim() || null } };
  return (
    <ActionForm {...dialog} {...text.savepoint} send={() => client.call('POST /jobs/:jobId/savepoints', parts)}>
      <FolderField value={folder} onChange={setFolder} />
    </ActionForm>
  );
}

export function StopForm({ job, ...dialog }: ActionProps): ReactNode {
  const [folder, setFolder] = useState('');
  const [drain, setDrain] = useState(false);
  const parts = { params: { jobId: job.id }, body: { targetDirectory: folder.trim() || null, drain } };
  return (
    <ActionForm
      {...dialog}
      effect={text.stop.effect(job.name)}
      loss={drain && text.stop.drainLoss}
      isDestructive
      confirm={drain ? text.stop.confirmDrain : text.stop.confirm}
      decline={text.keepRunning}
      send={() => client.call('POST /jobs/:jobId/stop', parts)}
    >
      <FolderField value={folder} onChange={setFolder} />
      <Checkbox
        label={text.stop.drain}
        description={text.stop.drainHelp}
        checked={drain}
        onChange={(event) => setDrain(event.target.checked)}
      />
    </ActionForm>
  );
}

function FolderField(props: { readonly value: string; readonly onChange: (value: string) => void }): ReactNode {
  return (
    <TextInput
      label={text.folder}
      description={isOnFlink ? flink.path : text.folderHelp}
      placeholder={isOnFlink ? flink.folderUnset : text.folderUnset}
      spellCheck={false}
      value={props.value}
      onChange={(event) => props.onChange(event.target.value)}
    />
  );
}
