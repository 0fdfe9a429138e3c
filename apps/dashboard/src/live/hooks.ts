import type { JobView, OutputStream } from '@millrace/protocol/client';
import { skipToken, useQuery } from '@tanstack/react-query';
import { useEffect } from 'react';
import { keys, type Checkpoints, type Key, type Overview } from './cache.ts';
import type { ConnectionState } from './connection.ts';
import type { OutputTail } from './output-tail.ts';
import type { RatePoint } from './rate-history.ts';
import { connection } from './server.ts';

function usePushed<Data>(queryKey: Key<Data>): Data | undefined {
  return useQuery<Data>({ queryKey, queryFn: skipToken }).data;
}

export function useConnectionState(): ConnectionState {
  return usePushed(keys.connection) ?? 'connecting';
}

export function useOverview(): Overview | undefined {
  return usePushed(keys.overview);
}

/** Subscribes to a job, which also feeds the hooks below. Undefined while loading; null if there is no such job. */
export function useJob(jobId: string): JobView | null | undefined {
  useEffect(() => connection.watch(jobId), [jobId]);
  // With no view reading them, the cache would drop these after a while, and an ended job never sends them again.
  useRateHistory(jobId);
  useCheckpoints(jobId);
  useOutput(jobId, 'stdout');
  useOutput(jobId, 'stderr');
  return usePushed(keys.job(jobId));
}

export function useCheckpoints(jobId: string): Checkpoints | undefined {
  return usePushed(keys.checkpoints(jobId));
}

export function useRateHistory(jobId: string): readonly RatePoint[] {
  return usePushed(keys.rates(jobId)) ?? [];
}

export function useOutput(jobId: string, stream: OutputStream): OutputTail {
  return usePushed(keys.output(jobId, stream)) ?? { text: '', partial: false };
}
