// All that the rules know of a job. The figures in samples are totals, so thinning old ones loses only detail.

import type { CheckpointSettings, CheckpointStats, JobGraph, JobSample } from '@millrace/core';
import type { DiagnosisKind, DroppedRecords, JobFailure, JobState } from '@millrace/protocol';

export type Sample = Pick<JobSample, 'time' | 'vertices' | 'hotKeys'>;

export interface History {
  readonly now: number;
  readonly state: JobState;
  readonly graph: JobGraph;
  /** Of the present attempt, oldest first. There is at least one. */
  readonly samples: readonly Sample[];
  /** How long the next sample has been awaited. */
  readonly silentMs: number;
  /** Whether the attempt went on from earlier work, which its samples do not count. */
  readonly isRestored: boolean;
  readonly checkpointSettings: CheckpointSettings | null;
  /** Of the present attempt, newest first. */
  readonly checkpoints: readonly CheckpointStats[];
  /** Over all attempts: the failures of the version that runs, newest first, and the records dropped. */
  readonly failures: readonly { readonly time: number; readonly failure: JobFailure }[];
  readonly dropped: DroppedRecords;
  /** The kinds found last time. Those need less evidence to stay than they did to come. */
  readonly standing: ReadonlySet<DiagnosisKind>;
}

export interface Span {
  readonly from: Sample;
  readonly to: Sample;
  readonly ms: number;
}

/** The gap between two samples is at most this share of their age, so a day takes about 80 and a year 120. */
const COARSENESS = 0.2;
/** The clock has been set, or the machine has slept. */
const LONGEST_GAP_MS = 60_000;

export function remember(samples: readonly Sample[], sample: Sample): Sample[] {
  const gap = sample.time - (samples.at(-1)?.time ?? -Infinity);
  if (gap < 0 || gap > LONGEST_GAP_MS) return [sample];
  const kept = [samples[0]];
  for (let at = 1; at < samples.length; at++) {
    const next = samples[at + 1] ?? sample;
    if (next.time - kept.at(-1)!.time > COARSENESS * (sample.time - next.time)) kept.push(samples[at]);
  }
  return [...kept, sample];
}

type Sampled = Pick<History, 'samples'>;

export function latest({ samples }: Sampled): Sample {
  return samples.at(-1)!;
}

export function observedMs(history: Sampled): number {
  return latest(history).time - history.samples[0].time;
}

/** When the last subtask, of those whose turn has come, had restored its state and opened its steps; Infinity until then. */
export function openedAt(history: Sampled): number {
  const due = latest(history).vertices.flatMap((all) => all.filter(({ state }) => state !== 'SCHEDULED'));
  return Math.max(...due.map(({ startTime }) => startTime ?? Infinity));
}

/** The latest stretch of at least this length, if the attempt is as old. */
export function lastSpan(history: Sampled, ms: number): Span | undefined {
  const to = latest(history);
  const from = history.samples.findLast(({ time }) => to.time - time >= ms);
  return from && { from, to, ms: to.time - from.time };
}

/** The latest stretch in which a figure has not changed. */
export function stillSpan(history: Sampled, figure: (sample: Sample) => number | null): Span {
  const { samples } = history;
  const to = latest(history);
  const value = figure(to);
  const from = samples[samples.findLastIndex((sample) => figure(sample) !== value) + 1];
  return { from, to, ms: to.time - from.time };
}

export function growth({ from, to }: Span, total: (sample: Sample) => number): number {
  return total(to) - total(from);
}

/** Whether a total has grown within this time. It starts from 0 with the attempt. */
export function hasGrownWithin(history: History, ms: number, total: (sample: Sample) => number): boolean {
  const to = latest(history);
  const from = observedMs(history) < ms ? undefined : history.samples.find(({ time }) => to.time - time <= ms);
  return total(to) > (from ? total(from) : 0);
}
