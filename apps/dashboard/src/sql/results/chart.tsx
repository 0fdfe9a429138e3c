import { ChartColumn } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { Empty } from '../../common/empty.tsx';
import { Panel } from '../../common/panel.tsx';
import type { ResultColumn } from '../../job/results/columns.ts';
import { ResultChart } from '../../job/results/result-chart.tsx';
import { text } from '../text.ts';
import { chartValueOf, kindOf, labelOf } from './cells.ts';
import type { ResultProps } from './tables.tsx';

const CHART_KINDS = { exact: 'number', float: 'number', time: 'time', text: 'text' } as const;

/** The result has at least one row. */
export default function Chart({ result, filter }: ResultProps): ReactNode {
  const { rows, columns } = useMemo(() => {
    const typed = result.columns.map(({ name, type }) => ({ name, kind: kindOf(type) }));
    const label = labelOf(
      typed.map(({ kind }) => kind),
      result.rows,
    );
    return {
      columns: typed.map(({ name, kind }, at): ResultColumn => ({
        name,
        kind: CHART_KINDS[kind],
        isLabel: at === label,
      })),
      rows: result.rows.map(({ cells }, index) => ({
        number: index + 1,
        cells: new Map(typed.map(({ name, kind }, at) => [name, chartValueOf(kind, cells[at])])),
      })),
    };
  }, [result]);
  if (columns.some(({ kind }) => kind === 'number'))
    return <ResultChart rows={rows} columns={columns} filter={filter} />;
  return (
    <Panel title={text.views.chart}>
      <Empty icon={ChartColumn} title={text.noNumbers} description={text.noNumbersHelp} />
    </Panel>
  );
}
