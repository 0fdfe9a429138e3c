// Inputs for the queries that go by order, and plain models of their functions.

import fc from 'fast-check';
import type { Change } from './sql.ts';

export type Cell = number | null;
export interface Item {
  readonly id: number;
  readonly k: Cell;
  readonly v: Cell;
  readonly t: number;
}

export const PLAIN = 'id INT, k INT, v INT, t BIGINT';
export const timed = (delay: number) =>
  `${PLAIN}, ts AS TO_TIMESTAMP_LTZ(t, 3), pt AS PROCTIME(), WATERMARK FOR ts AS ts - INTERVAL '${delay}' SECOND`;

export const rowOf = ({ id, k, v, t }: Item) => [id, k, v, t];

const cell = (max: number) => fc.option(fc.integer({ min: 0, max }), { freq: 6 });

/** Their times are whole seconds that often tie, and are out of order by at most 3. */
export const items = fc
  .array(fc.tuple(cell(1), cell(5), fc.nat(3)), { maxLength: 24, size: 'max' })
  .map((all): Item[] => all.map(([k, v, lead], id) => ({ id, k, v, t: 1000 * ((id >> 1) + lead) })));

/** A changelog that inserts the items, and deletes or updates some on the way. */
export function changelog(all: readonly Item[], choices: readonly number[]) {
  const left: Item[] = [];
  const changes: Change[] = [];
  all.forEach((item, i) => {
    left.push(item);
    changes.push(['+I', ...rowOf(item)]);
    const choice = choices[i % choices.length];
    if (choice % 3 === 0) return;
    const [old] = left.splice(choice % left.length, 1);
    changes.push([choice % 3 === 1 ? '-D' : '-U', ...rowOf(old)]);
    if (choice % 3 === 1) return;
    left.push({ ...old, v: choice % 7 });
    changes.push(['+U', ...rowOf(left.at(-1)!)]);
  });
  return { left, changes };
}

export const choices = fc.array(fc.nat(1000), { minLength: 8, maxLength: 24 });

export type Order = (a: Item, b: Item) => number;

export function by(name: keyof Item, { descending = false, nullsFirst = !descending } = {}): Order {
  return ({ [name]: a }, { [name]: b }) => {
    if (a === null || b === null) return a === b ? 0 : (a === null) === nullsFirst ? -1 : 1;
    return descending ? b - a : a - b;
  };
}

export function inTurn(...orders: Order[]): Order {
  return (a, b) => orders.map((order) => order(a, b)).find((order) => order !== 0) ?? 0;
}

/** Each item with its partition in order, and its numbers there. Ties stay in order of arrival. */
export function placed(all: readonly Item[], order: Order, isPartitioned = true) {
  return all.map((item) => {
    const partition = all.filter(({ k }) => !isPartitioned || k === item.k).sort(order);
    const before = partition.filter((other) => order(other, item) < 0);
    const groups = before.filter((other, i) => i === 0 || order(before[i - 1], other) !== 0);
    const at = partition.indexOf(item);
    return { item, partition, at, ROW_NUMBER: at + 1, RANK: before.length + 1, DENSE_RANK: groups.length + 1 };
  });
}
