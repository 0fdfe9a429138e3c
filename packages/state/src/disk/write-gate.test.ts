import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { transformSync } from 'esbuild';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { betweenDiskWrites } from './write-gate.ts';

test('a worker that writes without pause is ended between two transactions', async () => {
  const source = readFileSync(new URL('write-gate.ts', import.meta.url), 'utf8');
  const writer = `
    const { parentPort, workerData: isInside } = require('node:worker_threads');
    for (;;) throughGate(() => {
      Atomics.store(isInside, 0, 1);
      parentPort.postMessage('inside');
      Atomics.wait(isInside, 0, 1, 50);
      Atomics.store(isInside, 0, 0);
    });`;
  const isInside = new Int32Array(new SharedArrayBuffer(4));
  const { code } = transformSync(source + writer, { loader: 'ts', format: 'cjs' });
  const worker = new Worker(code, { eval: true, workerData: isInside });
  await once(worker, 'message');
  await betweenDiskWrites(() => worker.terminate());
  expect(isInside[0]).toBe(0);
});
