import type { BatchProgress, JobGraph } from '@millrace/core';
import { say } from './output/result.ts';
import { canRedraw, showStatus } from './output/status-line.ts';

/** A job that is over at once needs no progress. */
const QUIET_MS = 1000;
const LINE_EVERY_MS = { terminal: 5000, log: 30_000 };

export function describeProgress({ stage, stages, round, read, msLeft }: Omit<BatchProgress, 'strategies'>): string {
  if (stage === stages) return 'Committing the output';
  const parts = [`Stage ${stage + 1} of ${stages}`];
  if (round !== null) parts.push(`round ${round}`);
  if (read !== null) parts.push(`${Math.floor(read * 100)}% read`);
  if (msLeft !== null) parts.push(`about ${roughly(msLeft)} left`);
  return parts.join(', ');
}

function roughly(milliseconds: number): string {
  const seconds = Math.ceil(milliseconds / 1000);
  if (seconds < 120) return `${seconds} s`;
  return seconds < 7200 ? `${Math.round(seconds / 60)} min` : `${Math.round(seconds / 3600)} h`;
}

/** Shows how far a batch job has come: in one line that is redrawn, unless results or a log would be spoilt by that. */
export function progressDisplay({ vertices, steps }: JobGraph): (progress: BatchProgress) => void {
  const printsHere = process.stdout.isTTY && steps.some(({ name }) => name.includes('print'));
  const redraws = canRedraw() && !printsHere;
  const everyMs = LINE_EVERY_MS[process.stderr.isTTY ? 'terminal' : 'log'];
  let due = performance.now() + (redraws ? QUIET_MS : everyMs);
  return (progress) => {
    if (performance.now() < due) return;
    const name = vertices.find(({ stage }) => stage === progress.stage)?.name;
    const line = describeProgress(progress) + (name === undefined ? '' : `: ${name}`);
    if (redraws) return showStatus(line);
    say(line);
    due = performance.now() + everyMs;
  };
}
