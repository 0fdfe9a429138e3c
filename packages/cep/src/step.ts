// A pattern as a keyed `process`. Its two tables are not declared states: no user's function ever gets an object from
// them, so they need none of the copying that guards those.

import {
  type Arrivals,
  hooksOf,
  type LibraryHandlers,
  libraryProcess,
  nameOfSideOutput,
  type NewStep,
  type Upstream,
  viewable,
  viewOf,
  WaitingRoom,
} from '@millrace/api';
import { asUsageError, copyValue, type OperatorContext, type OperatorFactory, refusePromise } from '@millrace/core';
import { KeyedMatcher } from './keyed-matcher.ts';
import { compile } from './nfa/compile.ts';
import { Matcher, type MatcherState } from './nfa/matcher.ts';
import { skippingOf } from './nfa/skipping.ts';
import type { AnyOptions } from './options.ts';
import { codeOf, outlineOf, type PatternSpec } from './pattern/steps.ts';
import { Prefetcher } from './prefetcher.ts';
import { resultsFor } from './results.ts';

const WAITING = '#waiting events';
const PARTIAL = '#partial matches';
const ENTRIES = {
  [WAITING]: { scope: 'panes', kind: 'panes', version: 1 },
  [PARTIAL]: { scope: 'table', kind: 'table', version: 1 },
} as const;
const VIEWS = {
  waiting: viewOf<Arrivals>(WAITING, ({ first, more = [] }, timestamp) =>
    [first, ...more].map((record) => ({ timestamp, record })),
  ),
  'partial matches': viewOf<MatcherState>(PARTIAL, (state) => [state]),
};

export function patternStep(upstream: Upstream, spec: PatternSpec, options: AnyOptions): NewStep {
  const { skip = 'none', time = 'event', comparator, late, onTimeout } = options;
  const automaton = compile(spec);
  const skipping = skippingOf(skip, automaton.names);
  const run = resultsFor(spec, options);
  // By the clock, events can be sorted only when their millisecond is over.
  const delay = time === 'processing' && comparator ? 1 : 0;

  function handlersFor({ state, flow, sideOutput }: OperatorContext): LibraryHandlers {
    const [waiting, table] = [state.panes<Arrivals>(WAITING), state.table<MatcherState>(PARTIAL)];
    const waitingRoom = new WaitingRoom(waiting);
    const prefetcher = new Prefetcher(waiting, table);
    const matcher = new Matcher({ automaton, skipping, tellsTimeouts: onTimeout !== undefined });
    const keyed = new KeyedMatcher({ matcher, table, waitingRoom, timers: time });
    return {
      onRecord(event, context) {
        const { now, timestamp } = context;
        if (time === 'processing' && delay === 0) {
          keyed.begin(context, flow.keyHash, [copyValue(event)], now, now);
          return run(keyed);
        }
        const due = time === 'event' ? timestamp! : now + delay;
        if (time === 'event' && due <= context.watermark) {
          return late && sideOutput(nameOfSideOutput(late, 'late'))
            ? context.output(late, event)
            : context.dropAsLate(event);
        }
        waitingRoom.add(context.key, flow.keyHash, due, event);
        context.timers[time].set(due);
      },
      onTimer({ time: due }, context) {
        prefetcher.beforeTimer(due);
        const events = inOrder(waitingRoom.take(context.key, flow.keyHash, due), comparator);
        keyed.begin(context, flow.keyHash, events, due - delay, due);
        return run(keyed);
      },
    };
  }

  const process = libraryProcess(upstream, handlersFor, delay || undefined);
  const create: OperatorFactory = (context, output) => {
    const operator = process.create(context, output);
    // A result would otherwise have the timestamp of the event that completes it, but only for a chained step.
    return time === 'event' ? operator : { ...operator, record: (event) => operator.record(event, NaN) };
  };
  // Partial matches refer to the automaton's states by number and have timers for its limits, so they fit no other.
  const kind = `pattern ${outlineOf(spec)}, skip ${outlineOfSkip(skip)}, in ${time} time`;
  return {
    name: 'detect',
    work: { kind: 'operator', create, mergesLanes: true },
    state: () =>
      viewable(
        { kind, entries: { ...process.entries, ...ENTRIES }, expires: spec.within < Infinity },
        { views: VIEWS },
      ),
    hooks: hooksOf(options),
    sideOutputs: 'any',
    code: codeOf(spec.steps),
    timestamps: time === 'event' ? 'keeps' : 'none',
  };
}

function inOrder(events: unknown[], comparator: AnyOptions['comparator']): unknown[] {
  if (!comparator || events.length <= 1) return events;
  try {
    return events
      .map((event) => ({ event, copy: copyValue(event) }))
      .sort((a, b) => refusePromise(comparator(a.copy, b.copy)))
      .map(({ event }) => event);
  } catch (error) {
    // No one record is at fault, so none can be skipped.
    throw asUsageError('The comparator', error);
  }
}

function outlineOfSkip(skip: NonNullable<AnyOptions['skip']>): string {
  if (typeof skip === 'string') return skip;
  return skip.toFirst === undefined ? `toLast "${skip.toLast}"` : `toFirst "${skip.toFirst}"`;
}
