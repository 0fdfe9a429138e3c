import { hideSecrets, type SubtaskSample } from '@millrace/core';
import type { Gauge, NoteOf } from '../wire/notes.ts';

/** Every number of a sample, by its place there. Steps go by their place in the chain and their name. */
export function metricsOf(sample: SubtaskSample, stepNames: readonly string[]): NoteOf<'metrics'> {
  const { steps, metrics, splits, recordsIn, recordsOut, watermark, ...own } = sample;
  const gauges = [
    ...numbersIn({ ...own, recordsIn, recordsOut, watermark, splits: { ...splits, furthestBehind: null } }, []),
    ...steps.flatMap((step, place) => numbersIn(step, ['step', `${place} ${stepNames[place]}`])),
    ...metrics.flatMap(({ step, name, ...reading }) => numbersIn(reading, ['user', step, name])),
  ];
  return { type: 'metrics', gauges, recordsIn, recordsOut, watermark };
}

function numbersIn(value: unknown, path: readonly string[]): Gauge[] {
  if (typeof value === 'number') return Number.isFinite(value) ? [{ path: path.map(hideSecrets), value }] : [];
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([name, field]) => numbersIn(field, [...path, name]));
}
