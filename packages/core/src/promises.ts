import { UsageError } from './errors.ts';

/** Gives back what a user's function returned, unless it is a promise, which would flow on in place of its value. */
export function refusePromise<T>(result: T): T {
  if (!(result instanceof Promise)) return result;
  // The job is failing for the better reason.
  result.catch(() => {});
  throw new UsageError('The function returned a promise. It must return its result, and cannot be async');
}
