import type { EachValue } from './versioning.ts';

/** A user's value as it is stored: itself or, with a ttl, with the time at which it was written. */
export type Held = unknown;
type Stamped = [stamp: number, value: unknown];

/** How long the values of one state last. They expire by the clock, at `stamp + ttl`. */
export interface Lifetime {
  readonly ttl: number;
  hold(value: unknown, now: number): Held;
  /** For a value that is alive. */
  open(held: Held, now: number): unknown;
  expiresAt(held: Held): number;
  readonly eachValue: EachValue;
}

export const FOREVER: Lifetime = {
  ttl: Infinity,
  hold: (value) => value,
  open: (held) => held,
  expiresAt: () => Infinity,
  eachValue: (held, change) => change(held),
};

export function lastingFor(ttl: number, refreshOnRead: boolean): Lifetime {
  return {
    ttl,
    hold: (value, now): Stamped => [now, value],
    open(held, now) {
      if (refreshOnRead) (held as Stamped)[0] = now;
      return (held as Stamped)[1];
    },
    expiresAt: (held) => (held as Stamped)[0] + ttl,
    eachValue: (held, change): Stamped => [(held as Stamped)[0], change((held as Stamped)[1])],
  };
}
