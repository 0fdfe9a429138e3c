import { Anchor } from '@mantine/core';
import type { SubtaskView } from '@millrace/protocol/client';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { formatCount, formatPercent, formatRate } from '../../common/format.ts';
import { isOnFlink } from '../../flink/engine.ts';
import { droppedColumn, FLOW_COLUMNS, shareColumn, STATUS_COLUMN, timeColumns } from './columns.tsx';
import { SubtaskTable, type ViewProps } from './subtask-table.tsx';
import { text } from './text.ts';
import classes from './vertex.module.css';

/** Fewer are compared at a glance. */
const LEAST_TO_SUM_UP = 3;

export function SubtasksView({ job, vertex, subtasks }: ViewProps): ReactNode {
  const shares = vertex.state === 'RUNNING' ? [shareColumn('busy'), shareColumn('backpressured')] : [];
  const dropped = (['lateRecords', 'skippedRecords'] as const).filter((count) => vertex.metrics[count] > 0);
  const columns = [
    STATUS_COLUMN,
    ...FLOW_COLUMNS,
    ...shares,
    ...dropped.map(droppedColumn),
    ...timeColumns(job.sampleTime),
  ];
  return (
    <>
      {subtasks.length >= LEAST_TO_SUM_UP && <Spread job={job} vertex={vertex} subtasks={subtasks} />}
      <SubtaskTable vertex={vertex} subtasks={subtasks} columns={columns} />
    </>
  );
}

function Spread({ vertex, subtasks }: ViewProps): ReactNode {
  function spread(label: string, read: (subtask: SubtaskView) => number, format: (value: number) => string): ReactNode {
    const sorted = subtasks.map(read).sort((a, b) => a - b);
    const middle = (sorted.length - 1) / 2;
    const median = (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
    return (
      <span>
        {label} <b>{[sorted[0], median, sorted.at(-1)!].map(format).join(' · ')}</b>
      </span>
    );
  }
  return (
    <div role="group" aria-label={text.spread} className={classes.summary}>
      <span>{text.spread}</span>
      {vertex.state === 'RUNNING' ? (
        <>
          {spread(text.recordsIn, ({ metrics }) => metrics.recordsInPerSecond, formatRate)}
          {spread(text.busy, ({ metrics }) => metrics.busyRatio, formatPercent)}
        </>
      ) : (
        <>
          {spread(text.recordsIn, ({ metrics }) => metrics.recordsIn, formatCount)}
          {spread(text.recordsOut, ({ metrics }) => metrics.recordsOut, formatCount)}
        </>
      )}
      {!isOnFlink && (
        <Anchor component={Link} to={`skew?vertex=${vertex.id}`} inherit underline="always">
          {text.seeSkew}
        </Anchor>
      )}
    </div>
  );
}
