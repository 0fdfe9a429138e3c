import type { KeySelector } from '@millrace/core';
import type { Aggregation } from '../aggregations.ts';
import type { TimeKind, WindowAssigner } from './assigners.ts';
import type { Evictor } from './evictors.ts';
import type { WindowFunction } from './functions.ts';
import { defaultTrigger } from './triggers/simple.ts';
import { nameOf, type Trigger } from './triggers/trigger.ts';

/** All that a job has said about one window step. */
export interface WindowSpec {
  readonly assigner: WindowAssigner;
  readonly time: TimeKind;
  readonly keyOf: KeySelector;
  readonly trigger: Trigger;
  readonly evictor: Evictor | undefined;
  readonly lateness: number;
  /** The name of the side output for late records. */
  readonly lateOutput: string | undefined;
  /** Undefined if the function is given all the records. */
  readonly aggregation: Aggregation | undefined;
  readonly fn: WindowFunction;
  /** The text of the user's function, which tells alike steps apart. */
  readonly code: string;
}

/** Whether each window fires just once, as it closes. */
export function firesOnce({ assigner, time, trigger, lateness }: WindowSpec): boolean {
  return trigger === defaultTrigger(time) && lateness === 0 && !assigner.builtIn?.endless;
}

/** Stored state fits only a step of the same kind. */
export function stateKindOf(spec: WindowSpec): string {
  const { assigner, time, aggregation } = spec;
  const trigger = firesOnce(spec) ? '' : `, ${nameOf(spec.trigger)} trigger`;
  const windows = assigner.builtIn?.kind ?? assigner.name ?? 'custom windows';
  return `${assigner.builtIn?.endless ? '' : `${time}-time `}${windows}, ${aggregation?.kind ?? 'process'}${trigger}`;
}
