import { EventEmitter, once } from 'node:events';
import type { Connection } from '../wire/connection.ts';
import type { Purpose } from '../wire/notes.ts';

export interface FlinkCheckpoint {
  readonly id: number;
  readonly purpose: Purpose;
  /** Why Flink has given it up; undefined if it has completed. */
  readonly verdict: Promise<Error | undefined>;
}

/** Gives the function that waits for the next checkpoint that Flink wants to take and has not given up. */
export function flinkCheckpoints(jvm: Connection): (stop: AbortSignal) => Promise<FlinkCheckpoint> {
  const arrivals = new EventEmitter();
  const waiting = new Map<number, FlinkCheckpoint>();
  const undecided = new Map<number, (failure: Error | undefined) => void>();
  jvm.on('checkpoint', ({ id, purpose }) => {
    waiting.set(id, { id, purpose, verdict: new Promise((decide) => undecided.set(id, decide)) });
    arrivals.emit('checkpoint');
  });
  jvm.on('verdict', ({ id, failure }) => {
    undecided.get(id)!(failure === null ? undefined : new Error(failure));
    undecided.delete(id);
    waiting.delete(id);
  });

  return async (stop) => {
    stop.throwIfAborted();
    while (waiting.size === 0) await once(arrivals, 'checkpoint', { signal: stop });
    const [first] = waiting.values();
    waiting.delete(first.id);
    return first;
  };
}
