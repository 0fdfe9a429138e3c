import { type Failure, JobFailedError, type JobResult, toFailure } from '@millrace/core';
import type { Encoded } from './encoded.ts';

/** Undefined while the call is still going on. */
type Outcome<T> = { readonly value: T } | { readonly failure: Failure } | undefined;

/** What a script's calls gave on the coordinator, in the order of the calls, for the workers that evaluate it again. */
export interface Journal {
  /** The encoded results of `env.once`. */
  readonly setUps: Outcome<Encoded>[];
  readonly executions: Outcome<JobResult>[];
}

/** Runs `call`, which is told its place among the entries, and writes down how it ends. */
export async function record<T>(entries: Outcome<T>[], call: (index: number) => Promise<T>): Promise<T> {
  const index = entries.push(undefined) - 1;
  try {
    const value = await call(index);
    entries[index] = { value };
    return value;
  } catch (error) {
    entries[index] = { failure: toFailure(error) };
    throw error;
  }
}

export function replay<T>(outcome: Outcome<T>): Promise<T> {
  if (!outcome) return new Promise(() => {});
  return 'value' in outcome ? Promise.resolve(outcome.value) : Promise.reject(new JobFailedError(outcome.failure));
}
