import type { DataStream } from 'millrace';
import { draw, mix } from './hash.ts';

export interface Account {
  id: number;
  payments: number;
  total: number;
  latest: number;
}

/**
 * An account's running totals depend on which subtask's payment arrives first. So the digest is the hash of the new
 * state less the hash of the one before: the steps cancel out, leaving the final state, only if each of them is right.
 */
export function digest({ id, payments, total, latest }: Account): number {
  return mix(mix(id, payments), total) - mix(mix(id, payments - 1), total - latest);
}

/** Each number is a payment into one of a million accounts. Gives the account after each. */
export function runningTotals(numbers: DataStream<number>): DataStream<Account> {
  return numbers
    .map((index) => {
      const amount = draw(2, index, 1000);
      return { id: draw(1, index, 1_000_000), payments: 1, total: amount, latest: amount };
    })
    .keyBy((account) => account.id)
    .reduce((a, b) => ({ id: a.id, payments: a.payments + b.payments, total: a.total + b.total, latest: b.latest }));
}
