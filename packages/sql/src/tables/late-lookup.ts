import { setMaxListeners } from 'node:events';
import type { Metrics, RuntimeContext } from '@millrace/core';
import type { Lookup } from './connector.ts';

const UNCOUNTED = { counter: () => ({ count: 0, inc() {} }) } as unknown as Metrics;

/** A lookup that connects when it is first asked. Closing it aborts the signal. */
export function lateLookup(
  open: (context: Pick<RuntimeContext, 'signal' | 'metrics'>) => Promise<Lookup['find']>,
): Lookup {
  const closing = new AbortController();
  // Each request that is under way may listen to it.
  setMaxListeners(0, closing.signal);
  let opening: Promise<Lookup['find']> | undefined;
  let ready: Lookup['find'] | undefined;
  const start = async (): Promise<Lookup['find']> =>
    (ready = await open({ signal: closing.signal, metrics: UNCOUNTED }));
  return {
    find: (key) => (ready ? ready(key) : (opening ??= start()).then((find) => find(key))),
    close: () => closing.abort(),
  };
}
