import { inspect } from 'node:util';
import { UsageError } from './errors.ts';

const UNITS = { GiB: 2 ** 30, MiB: 2 ** 20, KiB: 2 ** 10, GB: 1e9, MB: 1e6, kB: 1e3 };
type Unit = keyof typeof UNITS;

/** Bytes, or a number with a unit: `'64KiB'`, `'128MiB'`, `'1GB'`. */
export type Size = number | `${number}${Unit}`;

/** `what` names the setting in the error. */
export function toBytes(size: Size, what: string): number {
  const [, amount, unit] = /^(\d+(?:\.\d+)?) ?([KMG]iB|[kMG]B)$/.exec(String(size)) ?? [];
  const bytes = amount ? Math.round(Number(amount) * UNITS[unit as Unit]) : size;
  if (typeof bytes === 'number' && Number.isSafeInteger(bytes) && bytes > 0) return bytes;
  throw new UsageError(
    `${what} must be a number of bytes above 0 or a size such as '64KiB', '128MiB' or '1GB', not ${inspect(size)}`,
  );
}

export function formatSize(bytes: number): string {
  const [unit, size] = Object.entries(UNITS).find(([, size]) => bytes % size === 0) ?? ['bytes', 1];
  return `${bytes / size} ${unit}`;
}
