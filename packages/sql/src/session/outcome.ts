import type { SqlJob } from '../job/job.ts';
import { BOOLEAN, type RowField, STRING } from '../types/sql-type.ts';

export type Cell = string | boolean | null;

export type Outcome =
  | { readonly kind: 'done' }
  /** `isText` marks a single cell that is meant to be shown as it is, such as a plan. */
  | {
      readonly kind: 'rows';
      readonly columns: readonly RowField[];
      readonly rows: readonly (readonly Cell[])[];
      readonly isText?: boolean;
    }
  /** It has not been started. */
  | { readonly kind: 'job'; readonly job: SqlJob }
  /** These are for whoever runs the jobs to answer. SHOW JOBS has no id. */
  | { readonly kind: 'describe-jobs'; readonly id?: string }
  | { readonly kind: 'stop-job'; readonly id: string; readonly savepoint: boolean; readonly drain: boolean };

export const DONE: Outcome = { kind: 'done' };

export function rowsOf(names: readonly string[], rows: readonly (readonly Cell[])[]): Outcome & { kind: 'rows' } {
  const columns = names.map((name, i) => ({ name, type: typeof rows[0]?.[i] === 'boolean' ? BOOLEAN : STRING }));
  return { kind: 'rows', columns, rows };
}

export const textResult = (text: string): Outcome => ({ ...rowsOf(['result'], [[text]]), isText: true });
