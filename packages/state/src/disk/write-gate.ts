// A worker that is terminated inside one of LMDB's write transactions never ends: its clean-up waits for the lock that
// it holds itself. So all threads of the process pass one gate for each transaction, which is shut to end a worker.

import { setTimeout } from 'node:timers/promises';
import { getEnvironmentData, isMainThread, setEnvironmentData } from 'node:worker_threads';

const NAME = 'millrace:disk-writes';
/** The gate is one number: the open transactions, plus this much for each caller that holds it shut. */
const SHUT = 1 << 16;
/** A transaction takes milliseconds, unless its thread has died in it. */
const PATIENCE_MS = 10_000;

const gate = (getEnvironmentData(NAME) as Int32Array | undefined) ?? new Int32Array(new SharedArrayBuffer(4));
setEnvironmentData(NAME, gate);

export function throughGate<T>(transaction: () => T): T {
  // It is never terminated, and must not wait for a gate that only it can open.
  if (isMainThread) return transaction();
  for (;;) {
    const seen = Atomics.load(gate, 0);
    if (seen >= SHUT) Atomics.wait(gate, 0, seen);
    else if (Atomics.compareExchange(gate, 0, seen, seen + 1) === seen) break;
  }
  try {
    return transaction();
  } finally {
    Atomics.sub(gate, 0, 1);
  }
}

/** Runs `terminate` while no worker of this process is inside a transaction. */
export async function betweenDiskWrites(terminate: () => Promise<unknown>): Promise<void> {
  Atomics.add(gate, 0, SHUT);
  try {
    const deadline = performance.now() + PATIENCE_MS;
    while (Atomics.load(gate, 0) % SHUT > 0 && performance.now() < deadline) await setTimeout(1);
    await terminate();
  } finally {
    Atomics.sub(gate, 0, SHUT);
    Atomics.notify(gate, 0);
  }
}
