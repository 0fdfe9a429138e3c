import type { QueryOptions } from '../../sql/test-support/sql.ts';
import type { Answer } from '../sql.ts';

/** Expressions over one small table. Each is worked out for every row, and all of them in one job. */
export interface Group {
  readonly columns: string;
  readonly rows: readonly (readonly unknown[])[];
  readonly timeZone?: string;
  /** Parted by semicolons at the end of a line, or before a space. */
  readonly expressions: string;
  /** For functions whose last bit is up to the platform. */
  readonly isApproximate?: boolean;
}

export interface Outcome {
  readonly type: string;
  readonly values: readonly unknown[];
}

export function expressionsOf({ expressions }: Pick<Group, 'expressions'>) {
  return expressions.trim().split(/;\s+/);
}

/** A row of NULLs is added to the group's own. */
export async function outcomesOf(
  { columns, rows, timeZone = 'UTC', isApproximate }: Omit<Group, 'expressions'>,
  expressions: readonly string[],
  run: (sql: string, options: QueryOptions) => Promise<Answer>,
): Promise<Record<string, Outcome>> {
  const tables = { t: { columns, rows: [...rows, rows[0].map(() => null)] } };
  const { types, changes } = await run(`SELECT ${expressions.join(',\n')} FROM t`, { tables, settings: { timeZone } });
  const rounded = (value: unknown) => (isApproximate && typeof value === 'number' ? value.toPrecision(13) : value);
  return Object.fromEntries(
    expressions.map((expression, i) => [
      expression,
      { type: types[i], values: changes.map((change) => rounded(change[i + 1])) },
    ]),
  );
}
