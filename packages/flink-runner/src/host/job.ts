import type { Plan, RecoveryOptions } from '@millrace/core';
import type { Encoded, Journal } from '@millrace/runtime/hosting';

/** What the planner has found out, for the coordinator and the slots of every attempt. It survives JSON. */
export interface Job {
  /** Stands for this submission. */
  readonly runId: string;
  readonly name: string;
  readonly args: readonly string[];
  readonly cwd: string | undefined;
  readonly parallelism: number | undefined;
  readonly journal: Journal;
  readonly kept: Readonly<Record<string, Encoded>>;
  readonly recovery: RecoveryOptions;
  /** The folder for its dropped records in Flink's storage, if they go there. */
  readonly dropsAddress: string | undefined;
}

export function asSubmitted(plan: Plan, { name, recovery }: Job): Plan {
  return { ...plan, name, recovery };
}
