import { Anchor } from '@mantine/core';
import type { BackpressureLevel, SubtaskView } from '@millrace/protocol/client';
import { Check, Hourglass, OctagonPause } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Column } from '../../common/data-table.tsx';
import { formatDuration } from '../../common/format.ts';
import { Tag, type TagProps } from '../../common/tag.tsx';
import { useLinkWith } from '../../common/use-parameter.ts';
import { isOnFlink } from '../../flink/engine.ts';
import { shareColumn } from './columns.tsx';
import type { Task } from './flow.ts';
import { SubtaskTable, type ViewProps } from './subtask-table.tsx';
import { text } from './text.ts';
import classes from './vertex.module.css';

const LOOKS: Record<BackpressureLevel, Omit<TagProps, 'label'>> = {
  ok: { tone: 'good', icon: Check },
  low: { tone: 'waiting', icon: Hourglass },
  high: { tone: 'bad', icon: OctagonPause },
};

const SHARES = ['backpressured', 'busy', 'idle'] as const;

const COLUMNS: readonly Column<SubtaskView>[] = [
  { title: text.level, help: text.help.level, width: 110, cell: levelOf },
  ...SHARES.map((share) => shareColumn(share)),
  ...SHARES.map((share): Column<SubtaskView> => ({
    title: text.inAll(text[share]),
    width: 160,
    align: 'right',
    cell: (subtask) => formatDuration(subtask[`${share}Ms`]),
    sortBy: (subtask) => subtask[`${share}Ms`],
  })),
];

export function BackpressureView({ vertex, subtasks }: ViewProps): ReactNode {
  const linkWith = useLinkWith();
  return (
    <>
      {vertex.state === 'RUNNING' && (
        <div className={classes.summary}>
          <span>
            {levelOf(vertex)} {text.levelMeans[vertex.metrics.backpressure]}
          </span>
          {vertex.metrics.backpressure === 'ok' && !isOnFlink && (
            <Anchor
              component={Link}
              to={linkWith({ view: 'flame' })}
              replace
              preventScrollReset
              inherit
              underline="always"
            >
              {text.seeFlame}
            </Anchor>
          )}
        </div>
      )}
      <SubtaskTable vertex={vertex} subtasks={subtasks} columns={COLUMNS} />
    </>
  );
}

function levelOf({ state, metrics: { backpressure } }: Task): ReactNode {
  return state === 'RUNNING' ? <Tag {...LOOKS[backpressure]} label={text.levels[backpressure]} /> : '–';
}
