import type { CheckpointStatistics, Distribution } from '@millrace/protocol/client';
import type { ReactNode } from 'react';
import { DataTable, type Column } from '../../common/data-table.tsx';
import { Panel } from '../../common/panel.tsx';
import { isOnFlink } from '../../flink/engine.ts';
import { text as flink } from '../../flink/text.ts';
import { COSTS, formatFigure } from './columns.ts';
import { text } from './text.ts';

type Row = (typeof COSTS)[number];

export function Summary({
  statistics: { summary, history },
}: {
  readonly statistics: CheckpointStatistics;
}): ReactNode {
  const count = history.filter(({ status }) => status === 'COMPLETED').length;
  if (count === 0) return null;
  const ranks = (Object.keys(text.ranks) as (keyof Distribution)[]).map((rank): Column<Row> => ({
    ...{ title: text.ranks[rank], width: 112, align: 'right' },
    cell: ([name, field]) => formatFigure(name, summary[field][rank]),
  }));
  return (
    <Panel title={text.summary} subtitle={isOnFlink ? flink.ofAll : text.summaryHelp(count)}>
      <DataTable<Row>
        label={text.summary}
        columns={[{ title: text.columns.figure, cell: ([name]) => text.figures[name][0] }, ...ranks]}
        rows={COSTS}
        keyOf={([name]) => name}
        verticalSpacing={6}
      />
    </Panel>
  );
}
