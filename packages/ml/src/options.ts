import { inspect } from 'node:util';
import { UsageError } from '@millrace/core';

export const MAX_ROUNDS = 1_000_000;

export function requireNumber(value: number, what: string, range: string, isInRange: boolean): number {
  if (typeof value === 'number' && isInRange) return value;
  throw new UsageError(`${what} must be ${range}, not ${inspect(value)}`);
}

export function requireAmount(value: number, what: string): number {
  return requireNumber(value, what, 'a finite number, 0 or more', value >= 0 && value < Infinity);
}

export function requireSeed(seed = 0): number {
  return requireNumber(seed, 'seed', 'a whole number', Number.isInteger(seed) && Math.abs(seed) < 2 ** 52);
}

export function requireField(name: unknown, what: string): string {
  if (typeof name === 'string' || typeof name === 'number') return String(name);
  throw new UsageError(`${what} must be the name of a field, not ${inspect(name)}`);
}
