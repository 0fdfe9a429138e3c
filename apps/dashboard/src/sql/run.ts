import { ApiError } from '@millrace/protocol/client';
import { text as commonText } from '../common/text.ts';
import { problemOf, type Problem } from '../submit/editor/problem.ts';
import { checkScript } from './check.ts';
import { placedIn } from './places.ts';
import { Changelog, type Folded } from './results/changelog.ts';
import type { Session } from './session.ts';
import { pagesOf } from './statement.ts';

const REDRAW_MS = 250;
/** Earlier statements of a run lose their rows. */
const MOST_RESULTS = 10;

export interface Result extends Folded {
  readonly columns: readonly { readonly name: string; readonly type: string }[];
  /** One cell to show as it is. */
  readonly isText: boolean;
}

export interface Step {
  readonly statement: string;
  readonly state: 'waiting' | 'running' | 'done' | 'stopped' | 'failed' | 'skipped';
  readonly jobId?: string;
  readonly result?: Result;
  /** Records that its job left out. They are known once it has ended. */
  readonly dropped?: { readonly late: number; readonly skipped: number };
}

export interface Run {
  readonly script: string;
  readonly steps: readonly Step[];
  readonly problem?: Problem;
  readonly isOver: boolean;
}

export interface RunRequest {
  readonly script: string;
  /** Without one, the whole script runs, in a new session: what it sets up for itself is then just as it says. */
  readonly selection?: { readonly from: number; readonly to: number };
}

/** One statement after another, and none unless all pass the check. `report` is given each new state of the run. */
export async function runScript(
  session: Session,
  { script, selection }: RunRequest,
  signal: AbortSignal,
  report: (run: Run) => void,
): Promise<void> {
  const { from, to } = selection ?? { from: 0, to: script.length };
  let steps: Step[] = [];
  let problem: Problem | undefined;
  let offset = from;
  const update = (index: number, change: Partial<Step>): void => {
    steps = withLatestResults(steps.with(index, { ...steps[index], ...change }));
    report({ script, steps, isOver: false });
  };

  report({ script, steps, isOver: false });
  if (!selection) session.close();
  try {
    const check = await checkScript(session, script.slice(from, to), signal);
    if (check.problem) problem = placedIn(script, from, problemOf(check.problem));
    const spans = problem ? [] : check.statements;
    steps = spans.map(({ start, end }) => ({ statement: script.slice(from + start, from + end), state: 'waiting' }));
    for (const [index, { start }] of spans.entries()) {
      signal.throwIfAborted();
      offset = from + start;
      update(index, { state: 'running' });
      await runStatement(session, steps[index].statement, signal, (change) => update(index, change));
      update(index, { state: 'done' });
    }
  } catch (error) {
    const fault = error instanceof ApiError ? problemOf(error) : { message: commonText.noAnswer };
    if (!signal.aborted) problem = placedIn(script, offset, fault);
  }
  const ended = (step: Step): Step['state'] =>
    step.state === 'running' ? (problem ? 'failed' : 'stopped') : step.state === 'waiting' ? 'skipped' : step.state;
  report({ script, steps: steps.map((step) => ({ ...step, state: ended(step) })), problem, isOver: true });
}

async function runStatement(
  session: Session,
  statement: string,
  signal: AbortSignal,
  update: (change: Partial<Step>) => void,
): Promise<void> {
  let changelog: Changelog | undefined;
  let show: (() => void) | undefined;
  let redraw: number | undefined;
  try {
    for await (const { jobID, isQueryResult, resultKind, results, about } of pagesOf(session, statement, signal)) {
      // The one row of an INSERT is its job's id.
      const hasRows = isQueryResult || (jobID === undefined && resultKind === 'SUCCESS_WITH_CONTENT');
      if (!show) update({ jobId: jobID });
      if (about?.dropped) update({ dropped: about.dropped });
      if (!hasRows || !results || !about) continue;
      if (show && results.data.length === 0) continue;
      const folding = (changelog ??= new Changelog(about.isBounded || about.isUpdating ? 'first' : 'latest'));
      const columns = results.columns.map(({ name }, index) => ({ name, type: about.types[index] }));
      folding.apply(results.data);
      show ??= () => {
        redraw = undefined;
        update({ result: { columns, isText: about.isText, ...folding.folded() } });
      };
      redraw ??= window.setTimeout(show, REDRAW_MS);
    }
  } finally {
    clearTimeout(redraw);
    show?.();
  }
}

function withLatestResults(steps: Step[]): Step[] {
  const oldest = steps.filter(({ result }) => result).at(-1 - MOST_RESULTS);
  return steps.map((step) => (step === oldest ? { ...step, result: undefined } : step));
}
