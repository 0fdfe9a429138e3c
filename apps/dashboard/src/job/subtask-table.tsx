import { Table, Text } from '@mantine/core';
import type { SubtaskView, VertexView } from '@millrace/protocol/client';
import type { ReactNode } from 'react';
import { formatCount, formatDuration, formatRate, formatWatermark } from '../common/format.ts';
import { Meter } from '../common/meter.tsx';
import { StateTag } from '../common/state-tag.tsx';
import classes from './job.module.css';

interface Column {
  readonly title: string;
  readonly help?: string;
  /** Fixed, so that the table holds still while its figures change. */
  readonly width?: number;
  readonly align?: 'right';
  readonly cell: (subtask: SubtaskView, sampleTime: number | null) => ReactNode;
}

const DAY_MS = 86_400_000;

const COLUMNS: readonly Column[] = [
  { title: '#', width: 44, cell: ({ index }) => index },
  { title: 'Status', width: 112, cell: ({ state }) => <StateTag state={state} /> },
  {
    title: 'Records in',
    help: 'Taken from upstream, or read from a source',
    width: 135,
    align: 'right',
    cell: ({ state, metrics }) => flow(state, metrics.recordsIn, metrics.recordsInPerSecond),
  },
  {
    title: 'Records out',
    help: 'Sent downstream, or written to a sink',
    width: 135,
    align: 'right',
    cell: ({ state, metrics }) => flow(state, metrics.recordsOut, metrics.recordsOutPerSecond),
  },
  {
    title: 'Busy',
    help: 'The share of the time spent working',
    width: 130,
    cell: ({ metrics }) => <Meter tone="accent" ratio={metrics.busyRatio} />,
  },
  {
    title: 'Backpressured',
    help: 'The share of the time spent waiting for the next vertex',
    width: 130,
    cell: ({ metrics }) => <Meter tone="waiting" ratio={metrics.backpressuredRatio} />,
  },
  { title: 'Watermark', help: 'How far event time has come', width: 220, cell: watermark },
  {
    title: 'Held back by',
    help: 'The split or input whose event time is furthest behind',
    cell: ({ metrics }) => <span className={classes.userText}>{metrics.watermarkHeldBy ?? '–'}</span>,
  },
  {
    title: 'Late',
    help: 'Records that came after their window had closed',
    width: 90,
    align: 'right',
    cell: ({ metrics }) => formatCount(metrics.lateRecords),
  },
  {
    title: 'Skipped',
    help: 'Records that made a function throw',
    width: 90,
    align: 'right',
    cell: ({ metrics }) => formatCount(metrics.skippedRecords),
  },
];

interface SubtaskTableProps {
  readonly vertex: VertexView;
  readonly sampleTime: number | null;
}

export function SubtaskTable({ vertex, sampleTime }: SubtaskTableProps): ReactNode {
  return (
    <Table.ScrollContainer minWidth={1220} maxHeight={460} type="native">
      <Table layout="fixed" horizontalSpacing="sm" verticalSpacing={6} stickyHeader>
        <Table.Thead>
          <Table.Tr>
            {COLUMNS.map(({ title, help, width, align }) => (
              <Table.Th key={title} title={help} w={width} ta={align}>
                {title}
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {vertex.subtasks.map((subtask) => (
            <Table.Tr key={subtask.index}>
              {COLUMNS.map(({ title, align, cell }) => (
                <Table.Td key={title} ta={align}>
                  {cell(subtask, sampleTime)}
                </Table.Td>
              ))}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Table.ScrollContainer>
  );
}

function flow(state: SubtaskView['state'], total: number, perSecond: number): ReactNode {
  return state === 'RUNNING' ? withNote(formatRate(perSecond), `${formatCount(total)} in all`) : formatCount(total);
}

function watermark({ state, metrics }: SubtaskView, sampleTime: number | null): ReactNode {
  const text = formatWatermark(metrics.watermark);
  if (state !== 'RUNNING' || sampleTime === null || metrics.watermark === null) return text;
  const lag = sampleTime - metrics.watermark;
  // The distance from the clock says nothing about a job that reads old data.
  return lag >= 0 && lag < DAY_MS ? withNote(text, `${formatDuration(lag)} behind the clock`) : text;
}

function withNote(value: string, note: string): ReactNode {
  return (
    <>
      {value}{' '}
      <Text size="xs" c="dimmed">
        {note}
      </Text>
    </>
  );
}
