import { UsageError } from '@millrace/core';
import type { Step } from './step.ts';

export const RUNTIME_MODES = ['streaming', 'batch', 'automatic'] as const;

/** `automatic` is batch if every source ends. */
export type RuntimeMode = (typeof RUNTIME_MODES)[number];

export function needsStreaming({ isBounded, loop }: Step): boolean {
  return !isBounded || loop?.hasRounds === false;
}

/** With no mode stated, a job streams unless one of its steps needs all its input. */
export function runsAsBatch(steps: readonly Step[], mode: RuntimeMode | undefined): boolean {
  const needsBatch = steps.find((step) => step.needsBatch);
  const streams = steps.find(needsStreaming);
  if (mode === 'streaming' && needsBatch)
    throw new UsageError(`"${needsBatch.name}" needs all its input, so it runs only in batch mode, not in streaming`);
  if (!streams) return mode === 'batch' || mode === 'automatic' || needsBatch !== undefined;
  if (mode !== 'batch' && !needsBatch) return false;
  const wish = mode === 'batch' ? 'The job is in batch mode' : `"${needsBatch!.name}" runs only in batch mode`;
  throw new UsageError(
    streams.isBounded
      ? `${wish}, where iterate() cannot run. Use iterateBulk() or iterateDelta()`
      : `${wish}, where every source must end, and "${streams.name}" does not`,
  );
}
