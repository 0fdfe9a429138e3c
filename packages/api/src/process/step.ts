import { type Hooks, type StateSpec, UsageError } from '@millrace/core';
import { hooksOf } from '../hooks.ts';
import { allExpire, type Declarations, entriesOf } from '../state/declared-states.ts';
import { TIME_ENTRY } from '../state/restored-time.ts';
import { internalEntry } from '../state/versioning.ts';
import { viewable } from '../state/viewing.ts';
import type { NewStep } from '../step.ts';
import type { Upstream } from '../upstream.ts';
import { type CallsSpec, type Handler, TIMER_ENTRIES } from './calls.ts';
import { processOperator } from './operator.ts';

type Handlers = Partial<Record<'onRecord' | 'onFirst' | 'onSecond' | 'onTimer', Handler>>;

/** `second` is the other input, for a step that has two. */
export function processStep(given: unknown, first: Upstream, second?: Upstream): NewStep {
  const processor = given as Handlers & Hooks<unknown> & { readonly state?: Declarations };
  const names = second ? (['onFirst', 'onSecond'] as const) : (['onRecord'] as const);
  if (!names.every((name) => typeof processor?.[name] === 'function')) {
    const functions = names.map((name) => `${name}(record, context)`).join(', ');
    throw new UsageError(`process takes an object: { state?, ${functions}, onTimer?(timer, context) }`);
  }

  const upstreams = second ? [first, second] : [first];
  const spec: CallsSpec = {
    declarations: processor.state ?? {},
    isKeyed: first.keyOf !== undefined,
    hasTimestamps: upstreams.some(({ hasTimestamps }) => hasTimestamps),
    onTimer: processor.onTimer?.bind(processor),
  };
  const state = processState(spec);
  for (const [name, { per, entry }] of Object.entries(spec.declarations)) {
    if (per === 'key' && !spec.isKeyed)
      throw new UsageError(`The state "${name}" is kept for each key. Call keyBy before process`);
    if (entry.scope === 'broadcast' && !upstreams.at(-1)!.isBroadcast)
      throw new UsageError(`The state "${name}" must be alike in every subtask. Call broadcast() before process`);
  }

  const inputs = upstreams.map(({ keyOf, isBroadcast }, at) => ({
    ...{ keyOf, isBroadcast },
    onRecord: processor[names[at]]!.bind(processor),
  }));
  return {
    name: 'process',
    work: { kind: 'operator', create: processOperator(spec, inputs), mergesLanes: 'onTimer' in processor },
    hooks: hooksOf(processor),
    state: () => state,
    code: names.map((name) => String(processor[name])).join('\n'),
    timestamps: 'keeps',
    sideOutputs: 'any',
    watchesTime: true,
  };
}

export function processState({ declarations, isKeyed }: CallsSpec): StateSpec | undefined {
  const entries = entriesOf(declarations);
  if (!isKeyed)
    return Object.keys(declarations).length > 0 ? viewable({ kind: 'process without keys', entries }) : undefined;
  const timers = { [TIMER_ENTRIES.event]: internalEntry('panes'), [TIMER_ENTRIES.processing]: internalEntry('panes') };
  const spec = { kind: 'process', entries: { ...entries, ...timers, ...TIME_ENTRY }, expires: allExpire(declarations) };
  return viewable(spec, { declarations });
}
