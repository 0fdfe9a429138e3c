import type { KeySelector } from '@millrace/core';
import type { Aggregation } from '../aggregations.ts';
import type { NewStep } from '../step.ts';
import type { WindowAssigner } from './assigners.ts';
import type { WindowFunction } from './functions.ts';
import { SESSION_ENTRIES, slicedSessionOperator } from './panes/sessions.ts';
import { stateKindOf } from './spec.ts';
import { windowStep } from './step.ts';
import { defaultTrigger } from './triggers/simple.ts';

/**
 * Event-time windows that fire once, for a library that puts an operator of its own around them.
 * An aggregation with `merge` must not go by the order of records.
 */
export function libraryWindowStep(
  assigner: WindowAssigner,
  keyOf: KeySelector,
  aggregation: Aggregation | undefined,
  fn: WindowFunction,
): NewStep {
  const once = { trigger: defaultTrigger('event'), lateness: 0, lateOutput: undefined, evictor: undefined };
  const spec = { ...once, time: 'event', assigner, keyOf, aggregation, fn, code: '' } as const;
  const step = windowStep(spec, 'aggregate');
  const gap = assigner.builtIn?.gap;
  if (gap === undefined || !aggregation?.merge) return step;
  return {
    ...step,
    work: { kind: 'operator', create: slicedSessionOperator(spec, gap), mergesLanes: true },
    state: () => ({ kind: `${stateKindOf(spec)}, in slices`, entries: SESSION_ENTRIES, expires: true }),
  };
}
