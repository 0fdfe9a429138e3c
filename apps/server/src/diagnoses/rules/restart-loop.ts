import { hasEnded } from '@millrace/protocol';
import type { Finding } from '../finding.ts';
import type { History } from '../history.ts';
import { duration } from '../words.ts';

const LEAST_FAILURES = 3;
/** Failures that are further apart than this are separate mishaps. */
const LONGEST_GAP_MS = 300_000;
/** The loop is over once the job has run this long, and for twice as long as it lately did between failures. */
const LEAST_CALM_MS = 20_000;

export function restartLoop({ now, state, failures, standing }: History): Finding[] {
  const gaps = failures.slice(1).map(({ time }, at) => failures[at].time - time);
  const firstLong = gaps.findIndex((gap) => gap > LONGEST_GAP_MS);
  const inLoop = firstLong < 0 ? failures : failures.slice(0, firstLong + 1);
  if (inLoop.length < LEAST_FAILURES || state === 'FINISHED') return [];
  const [{ time, failure }] = inLoop;
  const calmMs = Math.max(LEAST_CALM_MS, 2 * Math.max(...gaps.slice(0, LEAST_FAILURES - 1)));
  const isDown = (state === 'RESTARTING' || state === 'FAILED') && standing.has('restart-loop');
  if (!isDown && now - time > calmMs) return [];

  const { operator, vertexId, subtask, location, record } = failure;
  const spanMs = time - inLoop.at(-1)!.time;
  const times = `${inLoop.length} times in ${duration(spanMs)}${operator ? `, last in "${operator}"` : ''}`;
  return [
    {
      kind: 'restart-loop',
      severity: 'error',
      message: hasEnded(state)
        ? `The job failed ${times}, and restarting did not help.`
        : `The job keeps restarting: it has failed ${times}.`,
      remedy: remedyFor(failure),
      evidence: {
        ...{ vertexId, subtask, step: operator },
        location: location && { file: location.file, line: location.line, column: location.column },
        figures: { failures: inLoop.length, spanMs, lastFailureTime: time },
      },
      data: { error: `${failure.name}: ${failure.message}`, record },
    },
  ];
}

function remedyFor(failure: History['failures'][number]['failure']): string {
  if (failure.name === 'OutOfMemoryError') {
    return "Raise the job's memory limit, give its state a ttl, or keep the state on disk with stateBackend: 'disk'.";
  }
  if ('isOutage' in failure && failure.isOutage) {
    return 'Something that the job depends on is down or slow. Bring it back, and the job goes on by itself.';
  }
  // A step that cannot skip the record, such as one of SQL, gives no hint.
  return failure.record === undefined || failure.hint === undefined
    ? 'Fix the error and upgrade the job, which then goes on from its last checkpoint.'
    : 'Fix the function, or add .skipFailingRecords() to the step to set such records aside, and upgrade the job.';
}
