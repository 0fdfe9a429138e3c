import type { EnvironmentOptions } from '@millrace/api';
import type { FunctionReference } from '../catalog/catalog.ts';
import type { NamedFunction } from '../functions/user.ts';
import type { RowField } from '../types/sql-type.ts';
import type { PlanText } from './plan-text.ts';

/**
 * How a query's job prints each change, on a line of its own.
 * `jsonl` is `{"op":"+I","row":{…}}`. `cells` is `["+I", …]`, with each value as CAST to STRING gives it, or null.
 * A marker begins the lines that the server's gateway reads.
 */
export type ResultFormat = 'jsonl' | 'cells' | { readonly marker: string };

/** A part of a script that a server runs: a job, or the lines of a result that was known at once. */
export type ScriptStep = SqlJob | { readonly lines: readonly string[] };

/** A statement that is compiled and ready to run. It is JSON. */
export interface SqlJob {
  readonly name: string;
  readonly plan: PlanText;
  /** A digest of all that the user said. A checkpoint's plan is used in place of `plan` if it has the same. */
  readonly request: string;
  readonly functions: readonly (Omit<NamedFunction, 'code'> & { readonly reference?: FunctionReference })[];
  /** From SET. */
  readonly environment: EnvironmentOptions;
  readonly isBounded: boolean;
  /** A query has them; INSERT has none. */
  readonly results?: { readonly columns: readonly RowField[]; readonly isUpdating: boolean };
}
