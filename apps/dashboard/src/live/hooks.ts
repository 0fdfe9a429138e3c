import type { Diagnosis, JobHealth, JobView, OutputStream } from '@millrace/protocol/client';
import { useOutletContext } from 'react-router';
import { isOnFlink } from '../flink/engine.ts';
import { keys, type Checkpoints, type Overview, type Sampled } from './cache.ts';
import type { ConnectionState } from './connection.ts';
import type { OutputTail } from './output-tail.ts';
import { token } from './token.ts';
import { useLive } from './use-live.ts';
import { useInterest, usePushed } from './use-pushed.ts';

const NONE = [] as const;

export function useConnectionState(): ConnectionState {
  return usePushed(keys.connection) ?? 'connecting';
}

export function useOverview(): Overview | undefined {
  return usePushed(keys.overview);
}

/** Undefined until the server has said. A read-only token may change nothing, and sees no records, state or source. */
export function useHasFullRights(): boolean | undefined {
  const config = useLive('GET /config', token === undefined ? null : {}).data;
  return token === undefined || config?.features['web-submit'];
}

export function useIsReadOnly(): boolean {
  return useHasFullRights() === false;
}

/** Of the jobs that have not ended, by id. */
export function useHealth(): ReadonlyMap<string, JobHealth> {
  return new Map(useLive('GET /jobs/health', isOnFlink ? null : {}).data?.jobs.map((health) => [health.id, health]));
}

/**
 * Subscribes to a job, which also feeds the hooks below. Undefined while loading; null if there is no such job.
 * Its vertices come without their subtasks: a view asks for those that it shows.
 */
export function useJob(jobId: string): JobView | null | undefined {
  useInterest({ type: 'subscribe', jobId, subtasks: false });
  return usePushed(keys.job(jobId));
}

/** In a tab of a job's page. */
export function useShownJob(): JobView {
  return useOutletContext<JobView>();
}

export function useDiagnoses(jobId: string): readonly Diagnosis[] {
  return usePushed(keys.diagnoses(jobId)) ?? NONE;
}

export function useCheckpoints(jobId: string): Checkpoints | undefined {
  return usePushed(keys.checkpoints(jobId));
}

export function useOutput(jobId: string, stream: OutputStream): OutputTail {
  return usePushed(keys.output(jobId, stream)) ?? { text: '', partial: false };
}

/** The latest records to pass an edge, newest first. The job samples it only while this is in use. */
export function useEdgeRecords(jobId: string, edgeId: string): Sampled | undefined {
  useInterest({ type: 'sample', jobId, edgeId });
  return usePushed(keys.records(jobId, edgeId));
}
