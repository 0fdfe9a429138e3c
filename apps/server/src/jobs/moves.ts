import type { JobState } from '@millrace/protocol';

/** A job that is being cancelled may still finish or fail first, and then says so. */
const MOVES: Readonly<Record<JobState, readonly JobState[]>> = {
  INITIALIZING: ['RUNNING', 'CANCELLING', 'FINISHED', 'FAILED', 'CANCELED'],
  RUNNING: ['CANCELLING', 'FINISHED', 'FAILED', 'CANCELED'],
  CANCELLING: ['FINISHED', 'FAILED', 'CANCELED'],
  FINISHED: [],
  FAILED: [],
  CANCELED: [],
};

export function canMove(from: JobState, to: JobState): boolean {
  return MOVES[from].includes(to);
}
