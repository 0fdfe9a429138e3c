import { Button } from '@mantine/core';
import type { JobCode } from '@millrace/protocol/client';
import { useMutation } from '@tanstack/react-query';
import { FolderOpen, Info, Package, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Empty } from '../../common/empty.tsx';
import { Notice } from '../../common/notice.tsx';
import { Panel } from '../../common/panel.tsx';
import { Code } from '../../submit/editor/code.tsx';
import { FileChooser, FileError } from '../../submit/editor/file-chooser.tsx';
import { isEditable, readLocalFile, SENDABLE_BYTES, type LocalFile } from '../../submit/editor/local-file.ts';
import type { SourceFailure } from '../../submit/editor/problem.ts';
import { SourceEditor } from '../../submit/editor/source-editor.tsx';
import { text as editorText } from '../../submit/editor/text.ts';
import { text } from './text.ts';

const { upgrade } = text;

interface NewCodeProps {
  readonly jobId: string;
  readonly present: JobCode;
  readonly original: string;
  readonly edited: string;
  /** A chosen file that cannot be edited, and is sent in place of the text. */
  readonly bundle: LocalFile | undefined;
  readonly failure: SourceFailure | undefined;
  readonly onEdit: (source: string) => void;
  readonly onBundle: (bundle: LocalFile | undefined) => void;
}

export function NewCode({
  jobId,
  present,
  original,
  edited,
  bundle,
  failure,
  onEdit,
  onBundle,
}: NewCodeProps): ReactNode {
  const opening = useMutation({ mutationFn: (file: File) => readLocalFile(file, SENDABLE_BYTES) });

  function onOpened(file: LocalFile): void {
    onBundle(isEditable(file.text) ? undefined : file);
    if (isEditable(file.text)) onEdit(file.text);
  }

  const isSql = present.sqlPlan !== undefined;
  const isOriginal = !bundle && edited === original;
  const actions = (
    <>
      {!bundle && !isOriginal && present.isOneText && (
        <Button size="xs" variant="default" leftSection={<Undo2 size={14} />} onClick={() => onEdit(original)}>
          {upgrade.revert(present.version)}
        </Button>
      )}
      <FileChooser
        label={editorText.open}
        icon={FolderOpen}
        isBusy={opening.isPending}
        onChoose={(file) => opening.mutate(file, { onSuccess: onOpened })}
      />
    </>
  );
  return (
    <Panel
      title={upgrade.code}
      subtitle={isOriginal && present.isOneText ? upgrade.asIn(present.version) : undefined}
      actions={actions}
    >
      {opening.error && <FileError title={editorText.notOpened} error={opening.error} />}
      {isOriginal && !present.isOneText && (
        <Notice tone="accent" icon={Info} title={isSql ? upgrade.hasSecrets : upgrade.notOneText}>
          {isSql ? upgrade.hasSecretsHelp : upgrade.notOneTextHelp}
        </Notice>
      )}
      {bundle ? (
        <Empty icon={Package} title={bundle.name} description={upgrade.sentAsItIs}>
          <Button variant="default" onClick={() => onBundle(undefined)}>
            {upgrade.useEditor}
          </Button>
        </Empty>
      ) : isSql ? (
        <Code
          label={upgrade.editor}
          language="sql"
          value={edited}
          onChange={onEdit}
          problem={failure?.source === edited ? failure.problem : undefined}
        />
      ) : (
        <SourceEditor label={upgrade.editor} value={edited} onChange={onEdit} failure={failure} jobId={jobId} />
      )}
    </Panel>
  );
}
