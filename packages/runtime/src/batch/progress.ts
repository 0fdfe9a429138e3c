import type { BatchProgress, Extent, SubtaskSample } from '@millrace/core';
import type { Gauges } from '../signals/gauges.ts';
import type { Stages } from './stages.ts';

/** Less says little about the pace of the rest. */
const LEAST_TO_ESTIMATE = 0.02;

/** By vertex and subtask. */
interface Figures {
  readonly samples: readonly (readonly SubtaskSample[])[];
  readonly gauges: readonly (readonly (Gauges | undefined)[])[];
}

export function progressOf(stages: Stages, { samples, gauges }: Figures, now: number): BatchProgress {
  const vertices = stages.current ?? [];
  const inputs = vertices.flatMap(({ index }) => gauges[index].flatMap((each) => each?.input ?? []));
  const round = inputs.find((input) => input.round !== undefined)?.round ?? null;
  const starts = vertices.flatMap(({ index }) => samples[index].flatMap(({ startTime }) => startTime ?? []));
  const total = (part: keyof Extent): number => inputs.reduce((sum, { extent }) => sum + (extent?.[part] ?? NaN), 0);
  const share = total('read') / total('total');
  const read = round === null && share > 0 ? Math.min(1, share) : null;
  // What remains once the input is read, such as the merging of a sort, cannot be told from it.
  const canEstimate = read !== null && read >= LEAST_TO_ESTIMATE && read < 1;
  return {
    ...{ round, read, stage: stages.done, stages: stages.count },
    msLeft: canEstimate ? Math.round(((now - Math.min(...starts)) * (1 - read)) / read) : null,
    strategies: samples.map((_, vertex) => stages.choices.get(vertex)?.strategy ?? null),
  };
}
