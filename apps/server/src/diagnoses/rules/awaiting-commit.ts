import type { GraphStep } from '@millrace/core';
import { isBatch } from '../../jobs/is-batch.ts';
import { type Finding, placeOf, STANDSTILLS } from '../finding.ts';
import { type History, latest, type Sample, stillSpan } from '../history.ts';
import { isEndless, recordsOut, totalOf } from '../steps.ts';
import { count, duration } from '../words.ts';

const PATIENCE_MS = 10_000;
/** With checkpoints this often, output shows before anyone wonders. */
const SHORT_INTERVAL_MS = 30_000;

export function awaitingCommit(history: History): Finding[] {
  const { graph } = history;
  const sample = latest(history);
  const hidden = (each: Sample, sink: GraphStep): number => totalOf(each, sink, (own) => own.uncommittedRecords ?? 0);
  const sinks = graph.steps.filter(({ kind }) => kind === 'sink');
  const sink = sinks.find((step) => hidden(sample, step) > 0);
  if (!sink || isBatch(graph)) return [];
  const hasOutput = sinks.some((step) => totalOf(sample, step, recordsOut) > hidden(sample, step));
  const waitedMs = stillSpan(history, (each) => Math.sign(hidden(each, sink))).ms;
  const cause = hangingCommit(history) ?? (hasOutput ? undefined : distantCommit(history, sink));
  if (!cause || waitedMs < PATIENCE_MS) return [];

  const uncommittedRecords = hidden(sample, sink);
  return [
    {
      kind: 'awaiting-commit',
      followsFrom: [...STANDSTILLS, 'checkpoints-failing', 'checkpoints-slow'],
      severity: cause.severity,
      message: `"${sink.name}" has written ${count(uncommittedRecords, 'record')} that nobody can see until a commit, ${cause.message}.`,
      remedy: cause.remedy,
      evidence: { ...placeOf(graph, sink), figures: { uncommittedRecords } },
    },
  ];
}

type Cause = Pick<Finding, 'severity' | 'message' | 'remedy'>;

/** A checkpoint is reported as complete before its commit, and the next begins only after that. */
function hangingCommit({ now, checkpoints, checkpointSettings }: History): Cause | undefined {
  const last = checkpoints.at(0);
  if (last?.status !== 'COMPLETED' || !checkpointSettings) return undefined;
  const { interval, minPause } = checkpointSettings;
  const nextDue = last.kind === 'final' ? 0 : last.triggerTime + interval;
  if (now - Math.max(nextDue, last.endTime! + minPause) < PATIENCE_MS) return undefined;
  return {
    severity: 'error',
    message: `and that of checkpoint ${last.id} has not ended in ${duration(now - last.endTime!)}`,
    remedy: "Check that the sink's target answers, and that the promise of its commit() settles.",
  };
}

function distantCommit({ graph, checkpointSettings, isRestored }: History, sink: GraphStep): Cause | undefined {
  if (!checkpointSettings) {
    const isNever = isEndless(graph, sink);
    return {
      severity: isNever ? 'error' : 'warning',
      message: `which without checkpoints comes ${isNever ? 'never, as the input has no end' : 'at the end of the input'}`,
      remedy: 'Turn checkpoints on: output is committed with each.',
    };
  }
  if (isRestored || checkpointSettings.interval <= SHORT_INTERVAL_MS) return undefined;
  return {
    severity: 'warning',
    message: `which comes with a checkpoint, every ${duration(checkpointSettings.interval)}`,
    remedy: "Shorten the checkpoints' interval, or take a savepoint to commit now.",
  };
}
