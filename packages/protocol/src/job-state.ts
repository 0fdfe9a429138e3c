/** CREATED waits for slots. SUSPENDED has not ended: its server is shutting down, and resumes it at the next start. */
export const JOB_STATES = [
  'INITIALIZING',
  'CREATED',
  'RUNNING',
  'RESTARTING',
  'SUSPENDED',
  'CANCELLING',
  'FINISHED',
  'FAILED',
  'CANCELED',
] as const;
export type JobState = (typeof JOB_STATES)[number];

/** Flink spells a job CANCELLING and a task CANCELING. SCHEDULED waits for its stage of a batch job. */
export const TASK_STATES = [
  'SCHEDULED',
  'INITIALIZING',
  'RUNNING',
  'CANCELING',
  'FINISHED',
  'FAILED',
  'CANCELED',
] as const;
export type TaskState = (typeof TASK_STATES)[number];

export function hasEnded(state: JobState | TaskState): boolean {
  return state === 'FINISHED' || state === 'FAILED' || state === 'CANCELED';
}
