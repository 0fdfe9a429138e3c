// Runs a user's functions with state and timers. Timers fire in order of time, and event-time ones before the
// watermark that is their cause goes on. One set at or behind the watermark waits for the next, unless it is set while
// timers are firing.

import {
  copyIfPossible,
  copyValue,
  END_OF_TIME,
  explain,
  iterateResults,
  type KeySelector,
  NO_SPLIT,
  NO_WATERMARK,
  type Operator,
  type OperatorFactory,
  refusePromise,
  type StateSpec,
} from '@millrace/core';
import type { KeyedProcessor, Timer } from '../process.ts';
import { Call } from '../state/call.ts';
import { type Declarations, DeclaredStates, entriesOf } from '../state/declared-states.ts';
import { RestoredTime, TIME_ENTRY } from '../state/restored-time.ts';
import { Timers } from '../state/timers.ts';
import { internalEntry } from '../state/versioning.ts';
import { CallContext, type ProcessScope } from './process-context.ts';

export const TIMER_ENTRIES = { event: '#event timers', processing: '#processing timers' } as const;

export interface ProcessSpec {
  readonly processor: KeyedProcessor<unknown, unknown, unknown, Declarations>;
  /** Undefined on a stream without keys. */
  readonly keyOf: KeySelector | undefined;
  readonly hasTimestamps: boolean;
}

export function processState({ processor, keyOf }: ProcessSpec): StateSpec | undefined {
  const entries = entriesOf(processor.state ?? {});
  if (!keyOf)
    return Object.keys(processor.state ?? {}).length > 0 ? { kind: 'process without keys', entries } : undefined;
  const timers = { [TIMER_ENTRIES.event]: internalEntry('panes'), [TIMER_ENTRIES.processing]: internalEntry('panes') };
  return { kind: 'process', entries: { ...entries, ...timers, ...TIME_ENTRY } };
}

function refusalsOf({ processor, keyOf, hasTimestamps }: ProcessSpec): ProcessScope['refusals'] {
  const always = !keyOf
    ? 'Timers belong to keys: call keyBy before process'
    : processor.onTimer
      ? undefined
      : 'A step that sets timers needs onTimer';
  const untimed = hasTimestamps
    ? undefined
    : 'An event-time timer needs timestamps. Call assignTimestamps(fn) before this step';
  return { processing: always, event: always ?? untimed };
}

export function processOperator(spec: ProcessSpec): OperatorFactory {
  const { processor, keyOf } = spec;
  return (context, output): Operator => {
    const { flow, state, subtask, wakeAt, reject, skipsFailures } = context;
    const states = new DeclaredStates(context, processor.state ?? {});
    const timers = keyOf && {
      event: new Timers(state.panes(TIMER_ENTRIES.event)),
      processing: new Timers(state.panes(TIMER_ENTRIES.processing)),
    };
    const scope: ProcessScope = { subtask, timers, wakeAt, refusals: refusalsOf(spec) };
    const time = { watermark: NO_WATERMARK };
    const restored = keyOf && new RestoredTime(context, () => time.watermark);
    time.watermark = restored?.least ?? NO_WATERMARK;

    function contextOf(call: Call, timestamp: number): CallContext {
      const watermark = restored ? restored.of(call.hash, time.watermark) : time.watermark;
      return new CallContext(call, states.open(call), timestamp, watermark, scope);
    }

    function own(call: Call, result: unknown): unknown {
      if (call.sharingCells === 0) return refusePromise(result);
      try {
        return copyValue(result);
      } catch (error) {
        throw explain(error, result, 'result');
      }
    }

    /** Takes the call's results one by one, and then ends it. Yields when the subtask must pause. */
    function* emitAll(call: Call, results: unknown, timestamp: number, cause: unknown): Generator<void> {
      // Before a pause ends, the function may have filled the same array again for another subtask of this thread.
      if (Array.isArray(results)) results = results.map(copyIfPossible);
      for (let iterator: Iterator<unknown> | undefined; ;) {
        let result: unknown;
        try {
          const next = (iterator ??= iterateResults(results ?? [], 'A function of process')).next();
          if (next.done) return call.commit();
          result = own(call, next.value);
        } catch (error) {
          call.abandon();
          return reject(error, cause);
        }
        output.record(result, timestamp);
        if (--flow.budget < 0 && flow.mustPause()) yield;
      }
    }

    function* fire(kind: Timer['kind'], limit: number): Generator<void> {
      for (const due = timers?.[kind]; due?.hasDue(limit);) {
        const timer = { time: due.due, kind };
        const { key, hash } = due.take();
        const call = new Call(key, hash, flow.now, skipsFailures);
        const timestamp = kind === 'event' ? timer.time : NaN;
        flow.split = NO_SPLIT;
        let results: unknown;
        try {
          results = processor.onTimer?.(timer, contextOf(call, timestamp));
        } catch (error) {
          call.abandon();
          reject(error, { key, ...timer });
          continue;
        }
        yield* emitAll(call, results, timestamp, { key, ...timer });
        if (--flow.budget < 0 && flow.mustPause()) yield;
      }
    }

    function* advanceTo(watermark: number): Generator<void> {
      yield* fire('event', watermark);
      output.watermark(watermark);
    }

    function takeWatermark(watermark: number): void {
      // The call for the record before it may have paused.
      if (flow.isPaused) return flow.defer(takeWatermark.bind(undefined, watermark));
      if (watermark <= time.watermark && watermark < END_OF_TIME) return;
      time.watermark = watermark;
      if (timers && watermark >= timers.event.due) flow.drive(advanceTo(watermark));
      else output.watermark(watermark);
    }

    function* catchUpWithClock(): Generator<void> {
      yield* fire('processing', flow.now);
      yield* states.sweep();
      wakeAt(timers?.processing.due ?? Infinity);
    }

    return {
      prefetch: (hashes) => states.prefetch(hashes),
      restored() {
        timers?.event.hasDue(NO_WATERMARK);
        wakeAt(flow.now);
      },
      record(record, timestamp) {
        const input = skipsFailures ? copyIfPossible(record) : record;
        let call: Call | undefined;
        let results: unknown;
        let result: unknown;
        try {
          // A copy, since the function may change the record that the key is part of.
          call = new Call(keyOf && copyValue(keyOf(record)), flow.keyHash, flow.now, skipsFailures);
          results = processor.onRecord(record, contextOf(call, timestamp));
          if (results === undefined || (Array.isArray(results) && results.length === 0)) return call.commit();
          if (Array.isArray(results) && results.length === 1) {
            result = own(call, results[0]);
            results = call.commit();
          }
        } catch (error) {
          call?.abandon();
          return reject(error, input);
        }
        if (results === undefined) output.record(result, timestamp);
        else flow.drive(emitAll(call, results, timestamp, input));
      },
      watermark: takeWatermark,
      idle: (isIdle) => flow.inOrder(() => output.idle(isIdle)),
      wake: () => flow.drive(catchUpWithClock()),
    };
  };
}
