import { Anchor } from '@mantine/core';
import type { SubtaskView } from '@millrace/protocol/client';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Column } from '../../common/data-table.tsx';
import { formatDuration, formatWatermark } from '../../common/format.ts';
import { UserText } from '../../common/user-text.tsx';
import { isOnFlink } from '../../flink/engine.ts';
import { droppedColumn } from './columns.tsx';
import { SubtaskTable, type ViewProps } from './subtask-table.tsx';
import { text } from './text.ts';
import classes from './vertex.module.css';

export function WatermarksView({ job: { sampleTime }, vertex, subtasks }: ViewProps): ReactNode {
  const columns: Column<SubtaskView>[] = [
    {
      title: text.watermark,
      help: text.help.watermark,
      width: 240,
      cell: ({ metrics }) => formatWatermark(metrics.watermark),
      sortBy: ({ metrics }) => metrics.watermark ?? -Number.MAX_VALUE,
    },
    { title: text.epochMs, width: 170, cell: (subtask) => timeOf(subtask) ?? '–' },
    { title: text.lag, width: 170, cell: (subtask) => lagOf(subtask, sampleTime) },
  ];
  const causes: Column<SubtaskView>[] = [
    {
      title: text.heldBy,
      help: text.help.heldBy,
      cell: ({ metrics }) => <UserText>{metrics.watermarkHeldBy ?? '–'}</UserText>,
    },
    droppedColumn('lateRecords'),
  ];
  const hasNone = subtasks.every(({ metrics }) => metrics.watermark === null);
  return (
    <>
      <div className={classes.summary}>
        {hasNone ? (
          <span>{text.noWatermarks}</span>
        ) : (
          <span>
            {text.lowest} <b>{formatWatermark(vertex.metrics.watermark)}</b>
          </span>
        )}
        {!isOnFlink && (
          <Anchor component={Link} to={`watermarks?vertex=${vertex.id}`} inherit underline="always">
            {text.seeWatermarks}
          </Anchor>
        )}
      </div>
      <SubtaskTable vertex={vertex} subtasks={subtasks} columns={isOnFlink ? columns : [...columns, ...causes]} />
    </>
  );
}

function timeOf({ metrics: { watermark } }: SubtaskView): number | null {
  return watermark === Number.MAX_SAFE_INTEGER ? null : watermark;
}

function lagOf(subtask: SubtaskView, now: number | null): string {
  const time = timeOf(subtask);
  if (subtask.state !== 'RUNNING' || time === null || now === null) return '–';
  return time > now ? text.ahead(formatDuration(time - now)) : formatDuration(now - time);
}
