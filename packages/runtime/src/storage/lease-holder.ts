// What a lease's file says.

import { randomUUID } from 'node:crypto';
import { readFileSync, readlinkSync } from 'node:fs';
import { hostname } from 'node:os';
import { hasCode } from '@millrace/files';

interface Holder {
  /** Differs at each renewal. */
  readonly nonce?: string;
  readonly machine?: string;
  readonly pid?: number;
  readonly isReleased?: boolean;
}

export const RELEASED = JSON.stringify({ isReleased: true } satisfies Holder);

export function describeHolder(): string {
  return JSON.stringify({ nonce: randomUUID(), machine: thisMachine(), pid: process.pid } satisfies Holder);
}

/** Whether it is certain at once that nobody holds the lease with this text. */
export function isGone(text: string | undefined): boolean {
  if (text === undefined) return true;
  try {
    const { isReleased, machine, pid } = JSON.parse(text) as Holder;
    if (isReleased) return true;
    if (machine === thisMachine()) process.kill(pid!, 0);
    return false;
  } catch (error) {
    return hasCode(error, 'ESRCH');
  }
}

/** The same only for processes that see each other's ids. Containers may share a host name. */
function thisMachine(): string {
  if (process.platform !== 'linux') return hostname();
  try {
    const boot = readFileSync('/proc/sys/kernel/random/boot_id', 'utf8').trim();
    return `${hostname()} ${boot} ${readlinkSync('/proc/self/ns/pid')}`;
  } catch {
    return randomUUID();
  }
}
