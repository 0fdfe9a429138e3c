import type { Value } from './value.ts';

export const INSERT = 0;
export const UPDATE_BEFORE = 1;
export const UPDATE_AFTER = 2;
export const DELETE = 3;

/** The odd ones take a row back. */
export type Op = typeof INSERT | typeof UPDATE_BEFORE | typeof UPDATE_AFTER | typeof DELETE;

/** By `Op`. */
export const OP_NAMES = ['+I', '-U', '+U', '-D'] as const;

/**
 * One change of a table, with its columns by position: `{ op, c0, c1 }`. The receiver may change its `op`.
 *
 * Between operators a changelog is always complete: what is taken back was added before, with equal values, by the
 * same subtask. Operators must not rely on an UPDATE_BEFORE being followed by its UPDATE_AFTER, which a filter may
 * drop and an exchange may send elsewhere.
 */
export interface Row {
  op: Op;
  [column: `c${number}`]: Value;
}

export function isRetraction(op: Op): boolean {
  return (op & 1) === 1;
}
