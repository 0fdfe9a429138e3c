import type { KeySelector } from '@millrace/core';
import type { Aggregation } from '../aggregations.ts';
import type { NewStep } from '../step.ts';
import type { WindowAssigner } from './assigners.ts';
import type { WindowFunction } from './functions.ts';
import { windowStep } from './step.ts';
import { defaultTrigger } from './triggers/simple.ts';

const ALARMS_PER_GAP = 16;

/** Event-time windows that fire once and in no particular order, for a library that puts an operator of its own around them. */
export function libraryWindowStep(
  assigner: WindowAssigner,
  keyOf: KeySelector,
  aggregation: Aggregation | undefined,
  fn: WindowFunction,
): NewStep {
  const once = { trigger: defaultTrigger('event'), lateness: 0, lateOutput: undefined, evictor: undefined };
  const gap = assigner.builtIn?.gap;
  const alarmStep = gap && Math.ceil(gap / ALARMS_PER_GAP);
  return windowStep({ ...once, alarmStep, time: 'event', assigner, keyOf, aggregation, fn, code: '' }, 'aggregate');
}
