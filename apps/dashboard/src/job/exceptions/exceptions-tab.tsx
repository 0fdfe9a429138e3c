import { Anchor, Button, CopyButton } from '@mantine/core';
import type { JobExceptions, JobView } from '@millrace/protocol/client';
import { Check, CircleCheck, CircleX, Copy, RotateCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { DataTable, type Column } from '../../common/data-table.tsx';
import { Detail } from '../../common/details.tsx';
import { Empty } from '../../common/empty.tsx';
import { formatTime } from '../../common/format.ts';
import { Loaded } from '../../common/loaded.tsx';
import { Panel } from '../../common/panel.tsx';
import { Tag } from '../../common/tag.tsx';
import { useLinkWith, useParameter } from '../../common/use-parameter.ts';
import { useShownJob } from '../../live/hooks.ts';
import { useLive } from '../../live/use-live.ts';
import classes from './exceptions.module.css';
import { FailureDetails } from './failure-details.tsx';
import { text } from './text.ts';

type History = JobExceptions['exceptionHistory'];
type Entry = History['entries'][number];

export default function ExceptionsTab(): ReactNode {
  const job = useShownJob();
  const exceptions = useLive('GET /jobs/:jobId/exceptions', { params: { jobId: job.id } });
  return <Loaded from={exceptions}>{(data) => <Exceptions job={job} history={data.exceptionHistory} />}</Loaded>;
}

function Exceptions({ job, history }: { readonly job: JobView; readonly history: History }): ReactNode {
  const { entries, truncated } = history;
  const [time] = useParameter('time');
  const linkWith = useLinkWith();
  const [latest] = entries;
  if (entries.length === 0) return <NoExceptions skipped={job.dropped.skipped} />;

  const chosen = entries.find(({ timestamp }) => String(timestamp) === time) ?? latest;
  const hasEndedJob = (entry: Entry): boolean => entry === latest && job.state === 'FAILED';
  const columns: Column<Entry>[] = [
    {
      title: text.time,
      width: 230,
      cell: ({ timestamp }) => (
        <Anchor component={Link} to={linkWith({ time: String(timestamp) })} replace underline="always" inherit>
          {formatTime(timestamp)}
        </Anchor>
      ),
    },
    { title: text.name, width: 160, cell: ({ exceptionName }) => <Line>{exceptionName}</Line> },
    { title: text.message, cell: ({ failure }) => <Line>{failure.message}</Line> },
    { title: text.task, cell: ({ taskName }) => <Line>{taskName ?? text.wholeJob}</Line> },
    {
      title: text.outcome,
      width: 150,
      cell: (entry) =>
        hasEndedJob(entry) ? (
          <Tag tone="bad" icon={CircleX} label={text.ended} />
        ) : (
          <Tag tone="waiting" icon={RotateCw} label={text.restarted} />
        ),
    },
  ];
  return (
    <>
      <Panel
        title={hasEndedJob(chosen) ? text.rootCause : chosen === latest ? text.latest : text.earlier}
        subtitle={formatTime(chosen.timestamp)}
        actions={
          <>
            {chosen !== latest && (
              <Button component={Link} to={linkWith({ time: undefined })} replace size="xs" variant="default">
                {text.showLatest}
              </Button>
            )}
            <CopyButton value={chosen.stacktrace}>
              {({ copied, copy }) => (
                <Button
                  size="xs"
                  variant="default"
                  onClick={copy}
                  leftSection={copied ? <Check size={14} /> : <Copy size={14} />}
                >
                  {copied ? text.copied : text.copy}
                </Button>
              )}
            </CopyButton>
          </>
        }
      >
        <div className={classes.body}>
          <FailureDetails failure={chosen.failure} isFull>
            <Detail label={text.task}>
              {chosen.taskName && (
                <Anchor component={Link} to={`..?vertex=${chosen.failure.vertexId ?? ''}`} underline="always" inherit>
                  {chosen.taskName}
                </Anchor>
              )}
            </Detail>
          </FailureDetails>
        </div>
      </Panel>
      <Panel title={text.history} subtitle={truncated ? text.truncated(entries.length) : undefined}>
        <DataTable
          label={text.history}
          columns={columns}
          rows={entries}
          keyOf={(entry) => entries.length - entries.indexOf(entry)}
          isMarked={(entry) => entry === chosen}
          pageSize={10}
        />
      </Panel>
    </>
  );
}

function Line({ children }: { readonly children: string }): ReactNode {
  return (
    <div className={classes.line} title={children}>
      {children}
    </div>
  );
}

function NoExceptions({ skipped }: { readonly skipped: number }): ReactNode {
  return (
    <Panel title={text.history}>
      <Empty icon={CircleCheck} title={text.none} description={text.noneHelp}>
        {skipped > 0 && (
          <Anchor component={Link} to="../dropped?reason=skipped" underline="always" inherit>
            {text.skipped(skipped)}
          </Anchor>
        )}
      </Empty>
    </Panel>
  );
}
