import { CircleX, ListTree, Play, TrendingUp } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Empty } from '../common/empty.tsx';
import { Loading } from '../common/loading.tsx';
import { Notice } from '../common/notice.tsx';
import { Panel } from '../common/panel.tsx';
import { ParameterTabs } from '../common/tabs.tsx';
import { Tag } from '../common/tag.tsx';
import { useParameter } from '../common/use-parameter.ts';
import { UserText } from '../common/user-text.tsx';
import { text as editorText } from '../submit/editor/text.ts';
import { Plan, warningsOf } from './plan.tsx';
import { ResultView } from './results/result-view.tsx';
import type { Run } from './run.ts';
import classes from './sql.module.css';
import { Steps } from './steps.tsx';
import { text } from './text.ts';
import type { Checked } from './use-check.ts';
import type { Runner } from './use-run.ts';

const VIEWS = ['table', 'chart', 'changes', 'plan'] as const;
type View = (typeof VIEWS)[number];

export function Output({ run, plans }: Pick<Runner, 'run'> & Pick<Checked, 'plans'>): ReactNode {
  const [asked] = useParameter('view');
  const view = VIEWS.find((each) => each === asked) ?? 'table';
  const grows = plans.some(({ plan }) => warningsOf(plan).length > 0);
  const plan = (
    <>
      {text.views.plan}
      {grows && <Tag tone="waiting" icon={TrendingUp} label={text.growsBriefly} />}
    </>
  );
  return (
    <div className={classes.output}>
      <ParameterTabs label={text.output} tabs={{ ...text.views, plan }} parameter="view" chosen={view} />
      {run?.problem && <Failure run={run} />}
      {view === 'plan' && <Plans plans={plans} />}
      {run && <Results key={run.number} run={run} view={view} />}
      {!run && view !== 'plan' && <Empty icon={Play} title={text.notRun} description={text.notRunHelp} />}
    </div>
  );
}

function Failure({ run: { steps, problem } }: { readonly run: Run }): ReactNode {
  const { message, place } = problem!;
  return (
    <Notice
      tone="bad"
      icon={CircleX}
      title={steps.length === 0 ? text.nothingRan : text.failed}
      note={place && editorText.place(place.line, place.column)}
    >
      <UserText>{message}</UserText>
    </Notice>
  );
}

function Plans({ plans }: Pick<Checked, 'plans'>): ReactNode {
  if (plans.length === 0) return <Empty icon={ListTree} title={text.noPlan} description={text.noPlanHelp} />;
  return plans.map(({ number, statement, plan }) => (
    <Panel key={number} title={text.planOf(number)} subtitle={statement}>
      <Plan plan={plan} />
    </Panel>
  ));
}

function Results({ run: { steps, isOver, problem }, view }: { readonly run: Run; readonly view: View }): ReactNode {
  const [chosen, choose] = useState<number>();
  if (view === 'plan') return null;
  if (steps.length === 0 && !isOver) return <Loading />;
  if (steps.length === 0)
    return !problem && <Empty icon={Play} title={text.nothingRan} description={text.notRunHelp} />;
  const shown = chosen !== undefined && steps[chosen].result ? chosen : steps.findLastIndex(({ result }) => result);
  const result = steps[shown]?.result;
  return (
    <>
      {result && <ResultView key={shown} view={view} step={steps[shown]} result={result} />}
      <Steps steps={steps} shown={shown} onShow={choose} />
    </>
  );
}
