import type { JobView } from '@millrace/protocol/client';

/** Records per second at one moment. */
export interface RatePoint {
  readonly time: number;
  /** By all sources together. */
  readonly read: number;
  readonly vertices: Readonly<Partial<Record<string, { readonly in: number; readonly out: number }>>>;
}

export const HISTORY_MS = 60_000;
/** After a longer silence a chart starts again, as a line across the gap would show what nobody measured. */
const LONGEST_GAP_MS = 5000;

export function appendRates(history: readonly RatePoint[], job: JobView): readonly RatePoint[] {
  const time = job.sampleTime;
  const last = history.at(-1);
  if (job.state !== 'RUNNING' || time === null || time === last?.time) return history;
  const point: RatePoint = {
    time,
    read: job.vertices
      .filter((vertex) => vertex.inputs.length === 0)
      .reduce((sum, source) => sum + source.metrics.recordsInPerSecond, 0),
    vertices: Object.fromEntries(
      job.vertices.map(({ id, metrics }) => [id, { in: metrics.recordsInPerSecond, out: metrics.recordsOutPerSecond }]),
    ),
  };
  if (last === undefined || time - last.time > LONGEST_GAP_MS) return [point];
  return [...history.filter((earlier) => time - earlier.time <= HISTORY_MS), point];
}
