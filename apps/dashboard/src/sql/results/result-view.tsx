import { Info, Table2, TriangleAlert } from 'lucide-react';
import { lazy, Suspense, useState, type ReactNode } from 'react';
import { Empty } from '../../common/empty.tsx';
import { Loading } from '../../common/loading.tsx';
import { Notice } from '../../common/notice.tsx';
import { Panel } from '../../common/panel.tsx';
import { usePause } from '../../common/pause.tsx';
import { SearchBox } from '../../common/search-box.tsx';
import results from '../../job/results/results.module.css';
import { text as resultsText } from '../../job/results/text.ts';
import { Plan } from '../plan.tsx';
import type { Result, Step } from '../run.ts';
import { NewTabLink, StepJob } from '../steps.tsx';
import { text } from '../text.ts';
import { ChangeTable, RowTable } from './tables.tsx';

const Chart = lazy(() => import('./chart.tsx'));

interface ResultViewProps {
  readonly view: 'table' | 'chart' | 'changes';
  readonly step: Step;
  readonly result: Result;
}

export function ResultView({ view, step: { state, jobId, dropped }, result: live }: ResultViewProps): ReactNode {
  const [result, pauseButton] = usePause(live, state === 'running');
  const [filter = '', setFilter] = useState<string>();
  if (result.isText) {
    return (
      <Panel title={text.result}>
        <Plan plan={result.rows.at(0)?.cells[0] ?? ''} />
      </Panel>
    );
  }

  const { rows, leftOut, keeps, changes, changeCount } = result;
  const isRaw = view === 'changes';
  const isCutShort = state === 'stopped' || state === 'failed';
  const isPartial = isRaw ? changes.length < changeCount : leftOut > 0;
  const Icon = isPartial ? TriangleAlert : Info;
  const Table = isRaw ? ChangeTable : RowTable;
  return (
    <>
      <div className={results.toolbar}>
        <p role="note" aria-label={text.extent} data-extent={isPartial ? 'part' : 'all'}>
          <Icon size={15} />
          <span>
            {isRaw
              ? text.changes(changes.length, changeCount)
              : isPartial
                ? text.someRows[keeps](rows.length, rows.length + leftOut)
                : text.rows(rows.length)}
            {(isRaw || (view === 'table' && keeps === 'latest')) && ` ${text.newestFirst}`}
            {isCutShort && ` ${text.cutShort}`}
          </span>
        </p>
        {jobId && <StepJob jobId={jobId} />}
        <SearchBox label={resultsText.filter} value={filter} onChange={setFilter} />
        {pauseButton}
      </div>
      {dropped && dropped.late + dropped.skipped > 0 && (
        <Notice tone="waiting" icon={TriangleAlert} title={text.dropped(dropped.late, dropped.skipped)}>
          <NewTabLink to={`/jobs/${jobId}/dropped`}>{text.seeDropped}</NewTabLink>
        </Notice>
      )}
      {view === 'chart' && rows.length > 0 ? (
        <Suspense fallback={<Loading />}>
          <Chart result={result} filter={filter} />
        </Suspense>
      ) : (
        <Panel title={text.result}>
          <Table result={result} filter={filter} />
          {(isRaw ? changeCount : rows.length + leftOut) === 0 && (
            <Empty
              icon={Table2}
              title={text.noRows}
              description={state === 'running' ? text.noRowsYet : text.noRowsHelp}
            />
          )}
        </Panel>
      )}
    </>
  );
}
