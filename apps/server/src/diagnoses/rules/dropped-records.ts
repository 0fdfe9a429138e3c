import { formatDuration, type GraphStep, LATE_IN_A_LOOP } from '@millrace/core';
import { hasEnded } from '@millrace/protocol';
import { type Finding, placeOf } from '../finding.ts';
import { hasGrownWithin, type History, latest, type Sample } from '../history.ts';
import { instancesOf, maxBy, totalOf, upstreamOf } from '../steps.ts';
import { count } from '../words.ts';

/** A running job is well again once it has dropped nothing for this long. */
const RECENT_MS = 300_000;
const WHERE_THEY_ARE = "They are kept whole, each with its reason, in the job's dropped records.";

/** Lost records are never a mere consequence: they are listed beside their cause. */
export function droppedRecords(history: History): Finding[] {
  return (['late', 'skipped'] as const).flatMap((reason): Finding | [] => {
    const { graph, state, dropped } = history;
    const at = (sample: Sample, step: GraphStep): number => totalOf(sample, step, (own) => own[`${reason}Records`]);
    const inAll = (sample: Sample): number => graph.steps.reduce((sum, step) => sum + at(sample, step), 0);
    const total = dropped[reason];
    if (total === 0 || !(hasEnded(state) || hasGrownWithin(history, RECENT_MS, inAll))) return [];

    const sample = latest(history);
    const dropping = graph.steps.filter((step) => at(sample, step) > 0);
    const step = maxBy(dropping, (each) => at(sample, each));
    const where = step ? `, ${dropping.length > 1 ? 'mostly ' : ''}at "${step.name}"` : '';
    const records = `${count(total, 'record')} ${total === 1 ? 'was' : 'were'}`;
    const followsLoop = step && upstreamOf(graph, step).some(({ vertex }) => graph.vertices[vertex].feedback);
    const disorderMs = reason === 'late' && step && !followsLoop ? disorderBefore(history, step) : 0;
    const ifLate = followsLoop ? LATE_IN_A_LOOP : lateRemedy(disorderMs);
    return {
      kind: `${reason}-records`,
      severity: 'warning',
      message:
        reason === 'late'
          ? `${records} dropped for coming after the watermark${where}.`
          : `${records} skipped${where}.`,
      remedy: `${reason === 'late' ? ifLate : 'Fix the step or the records.'} ${WHERE_THEY_ARE}`,
      evidence: {
        ...(step && placeOf(graph, step)),
        figures: { droppedRecords: total, ...(disorderMs > 0 && { disorderMs }) },
      },
    };
  });
}

function disorderBefore(history: History, step: GraphStep): number {
  const upstream = instancesOf(latest(history), upstreamOf(history.graph, step));
  return Math.max(...upstream.map(({ own }) => own.timestamps?.disorder ?? 0));
}

function lateRemedy(disorderMs: number): string {
  return disorderMs > 0
    ? `Records have come out of order by up to ${formatDuration(disorderMs)}: raise outOfOrderness to that, or give the window an allowedLateness.`
    : 'Raise outOfOrderness or idleTimeout, or give the window an allowedLateness.';
}
