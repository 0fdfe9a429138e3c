export interface Retention {
  readonly jobs: number;
  readonly bytes: number;
}

export const DEFAULT_RETENTION: Retention = { jobs: 100, bytes: 4 * 2 ** 30 };

/** Of ended jobs, oldest first, those that must go. The newest always stays, so that its result can be read. */
export function beyondRetention<T extends { readonly bytes: number }>(ended: readonly T[], limit: Retention): T[] {
  let bytes = ended.reduce((sum, job) => sum + job.bytes, 0);
  let count = 0;
  while (count < ended.length - 1 && (ended.length - count > limit.jobs || bytes > limit.bytes)) {
    bytes -= ended[count++].bytes;
  }
  return ended.slice(0, count);
}
