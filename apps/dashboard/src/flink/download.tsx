import { Anchor } from '@mantine/core';
import type { ReactNode } from 'react';
import { RequestError } from '../common/request-error.tsx';
import { type TextRoute, useDownloadOf } from '../common/use-download.ts';
import { text } from './text.ts';

interface DownloadProps {
  readonly route: TextRoute;
  readonly taskManagerId?: string;
  readonly file: 'log' | 'stdout';
}

export function Download({ route, taskManagerId = 'jobmanager', file }: DownloadProps): ReactNode {
  const { link, error } = useDownloadOf(route, { taskManagerId }, `${taskManagerId}-${file}.txt`);
  return (
    <>
      <Anchor {...link} inherit underline="always" mr="sm">
        {text[file]}
      </Anchor>
      {error && <RequestError title={text.notSaved} error={error} />}
    </>
  );
}
