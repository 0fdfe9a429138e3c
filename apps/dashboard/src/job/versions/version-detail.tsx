import { NativeSelect } from '@mantine/core';
import type { JobCode, JobVersion } from '@millrace/protocol/client';
import { useQuery } from '@tanstack/react-query';
import { CircleX, FileX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Detail, Details } from '../../common/details.tsx';
import { Empty } from '../../common/empty.tsx';
import { HiddenData, Loaded } from '../../common/loaded.tsx';
import { Notice } from '../../common/notice.tsx';
import { Panel } from '../../common/panel.tsx';
import { Path } from '../../common/path.tsx';
import { useParameter } from '../../common/use-parameter.ts';
import { UserText } from '../../common/user-text.tsx';
import { client } from '../../live/server.ts';
import { useHasFullRights } from '../../live/hooks.ts';
import { Plan } from '../../sql/plan.tsx';
import { Code } from '../../submit/editor/code.tsx';
import { joinArguments } from '../../submit/split-arguments.ts';
import { text } from './text.ts';
import classes from './versions.module.css';

interface VersionDetailProps {
  readonly jobId: string;
  readonly version: JobVersion;
}

export function VersionDetail({
  jobId,
  version: { version, status, failure, savepoint },
}: VersionDetailProps): ReactNode {
  const maySee = useHasFullRights();
  const [linked, choose] = useParameter('file');
  // A version's code never changes, so it is read once.
  const code = useQuery({
    queryKey: ['code', jobId, version],
    queryFn: () => client.call('GET /jobs/:jobId/code', { params: { jobId }, query: { version } }),
    enabled: maySee === true,
  });
  const { sources = [], args = [], startedFrom = [], sqlPlan } = code.data ?? {};
  // A bundle has the job's own file last, after all that it imports.
  const shown = sources.find(({ file }) => file === linked) ?? sources.at(-1);
  const files = sources.length > 1 && (
    <NativeSelect
      size="xs"
      maw="100%"
      aria-label={text.file}
      data={sources.map(({ file }) => file)}
      value={shown?.file}
      onChange={(event) => choose(event.target.value)}
    />
  );
  return (
    <Panel title={text.named(version)} subtitle={files ? undefined : shown?.file} actions={files}>
      {failure !== null && (
        <Notice tone="bad" icon={CircleX} title={text.failed}>
          <UserText>{failure}</UserText>
        </Notice>
      )}
      <Details>
        <Detail label={text.args}>{args.length > 0 && <code>{joinArguments(args)}</code>}</Detail>
        <Detail label={text.startedFrom}>
          {startedFrom.length > 0 &&
            startedFrom.map((path) => (
              <div key={path}>
                <Path path={path} />
              </div>
            ))}
        </Detail>
        <Detail label={text.savepoint}>{savepoint && <Path path={savepoint} />}</Detail>
      </Details>
      {maySee === false ? (
        <HiddenData />
      ) : (
        <Loaded from={code}>{() => <Source source={shown} sqlPlan={sqlPlan} hasFailed={status === 'failed'} />}</Loaded>
      )}
    </Panel>
  );
}

function Source(props: {
  readonly source: JobCode['sources'][number] | undefined;
  readonly sqlPlan: string | undefined;
  readonly hasFailed: boolean;
}): ReactNode {
  if (!props.source)
    return <Empty icon={FileX} title={text.noSource} description={props.hasFailed ? text.notKept : text.notSent} />;
  return (
    <div className={classes.source}>
      <Code
        key={props.source.file}
        label={text.source}
        language={props.sqlPlan === undefined ? 'typescript' : 'sql'}
        value={props.source.text}
      />
      {props.sqlPlan !== undefined && <Plan plan={props.sqlPlan} />}
    </div>
  );
}
