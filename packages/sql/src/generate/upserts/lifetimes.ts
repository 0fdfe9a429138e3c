import { type NewStep, Timers, viewable } from '@millrace/api';
import { NO_ROW, type Operator, type OperatorContext, type StateEntry, type StateTable } from '@millrace/core';

export interface Expiring {
  /** When it was last written, if state has a time to live. */
  written: number;
}

const TIMERS = '#expiry';

/** The state of a step that has `Lifetimes`. */
export function stateWithLifetimes(
  kind: string,
  scopes: Readonly<Record<string, 'table' | 'panes'>>,
): NewStep['state'] {
  const all = Object.entries({ ...scopes, [TIMERS]: 'panes' as const });
  const entries = Object.fromEntries(
    all.map(([name, scope]): [string, StateEntry] => [name, { scope, kind: name, version: 1 }]),
  );
  return () => viewable({ kind, entries });
}

export interface Lifetimes extends Pick<Operator, 'wake' | 'restored'> {
  /** For `written`. */
  readonly now: () => number;
  /** For a key that has just been inserted. */
  readonly watch: (key: unknown, hash: number) => void;
}

/** Removes the entries of a table that were not written for `ttl`, unless that is 0. */
export function lifetimesOf<V extends Expiring>(
  table: StateTable<V>,
  ttl: number,
  { flow, state, wakeAt }: OperatorContext,
  release?: (value: V, key: unknown, hash: number) => void,
): Lifetimes {
  const timers = new Timers(state.panes<true>(TIMERS));
  const askToWake = (): void => void (timers.due < Infinity && wakeAt(timers.due));
  // Keys of about the same age share a pane.
  const step = Math.ceil(ttl / 16);
  const setTimer = (key: unknown, hash: number, written: number): void =>
    void timers.set(key, hash, Math.ceil((written + ttl) / step) * step);

  function* sweep(now: number): Generator<void> {
    while (timers.hasDue(now)) {
      const { key, hash } = timers.take();
      const row = ttl > 0 ? table.find(key, hash) : NO_ROW;
      const value = row === NO_ROW ? undefined : table.read(row);
      if (value && value.written + ttl > now) setTimer(key, hash, value.written);
      else if (value) {
        table.remove(row);
        release?.(value, key, hash);
      }
      if (--flow.budget < 0 && flow.mustPause()) yield;
    }
    askToWake();
  }

  return {
    now: () => (ttl > 0 ? flow.now : 0),
    watch(key, hash) {
      if (ttl === 0) return;
      setTimer(key, hash, flow.now);
      askToWake();
    },
    wake: () => flow.drive(sweep(flow.now)),
    restored: askToWake,
  };
}
