import { setTimeout as sleep } from 'node:timers/promises';
import { OutageError } from '@millrace/core';

const FIRST_DELAY_MS = 100;
const LEAST_PATIENCE_MS = 30_000;
const SLOWEST_BYTES_PER_MS = 100;

export const CONCURRENT_REQUESTS = 16;

/** Tries again, with growing pauses, while it fails with an outage. So a repeat of it must be harmless. */
export async function retrying<Result>(
  tries: number,
  request: () => Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  for (let made = 1; ; made++) {
    try {
      return await request();
    } catch (error) {
      if (!(error instanceof OutageError) || made === tries || signal?.aborted) throw error;
      await sleep(FIRST_DELAY_MS * 2 ** made * (0.5 + Math.random() / 2));
    }
  }
}

export interface RequestLimits {
  /** How many it sends or asks for. */
  readonly bytes?: number;
  readonly signal?: AbortSignal;
}

/** Gives a request a signal that ends it once it has taken too long, and fails with that reason. */
export async function inTime<Result>(
  { bytes = 0, signal }: RequestLimits,
  request: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const ending = new AbortController();
  const seconds = Math.ceil((LEAST_PATIENCE_MS + bytes / SLOWEST_BYTES_PER_MS) / 1000);
  const timer = setTimeout(() => ending.abort(new Error(`the request timed out after ${seconds} s`)), seconds * 1000);
  const onAbort = (): void => ending.abort(signal!.reason);
  signal?.addEventListener('abort', onAbort);
  try {
    signal?.throwIfAborted();
    return await request(ending.signal);
  } catch (error) {
    throw ending.signal.aborted ? ending.signal.reason : error;
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', onAbort);
  }
}
