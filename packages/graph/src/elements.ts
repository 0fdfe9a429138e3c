import { inspect } from 'node:util';
import { canonicalKey } from '@millrace/core';

/** An id is anything that can be a key. */
export interface Vertex<Id, V> {
  readonly id: Id;
  readonly value: V;
}

export interface Edge<Id, E> {
  readonly from: Id;
  readonly to: Id;
  readonly value: E;
}

export type Weight<Id, E> = (edge: Edge<Id, E>) => number;

/** A total order of ids: numbers and strings by value, with NaN last, and the rest in some fixed way. */
export function isBefore(a: unknown, b: unknown): boolean {
  if (typeof a !== typeof b) return typeof a < typeof b;
  if (Number.isNaN(b)) return !Number.isNaN(a);
  return typeof a === 'object' ? canonicalKey(a) < canonicalKey(b) : (a as number) < (b as number);
}

export function weightOf<Id, E>(edge: Edge<Id, E>, weight: Weight<Id, E> | undefined): number {
  const given = weight ? weight(edge) : 1;
  if (Number.isFinite(given) && given >= 0) return given;
  throw new RangeError(`An edge's weight must be a finite number from 0 up, not ${inspect(given)}`);
}
