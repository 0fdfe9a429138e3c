// For the generators of the pipelines.

import { randomInt } from 'node:crypto';

export function pick<T>(items: readonly T[]): T {
  return items[randomInt(items.length)];
}

/** As in "2018-01-01 10:11:11", in UTC. */
export function toDt(time: number): string {
  return new Date(time).toISOString().slice(0, 19).replace('T', ' ');
}
