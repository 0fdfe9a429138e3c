import { existsSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { hashKey, NO_ROW, type PaneTable } from '@millrace/core';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { heapBackend, type StateStore } from './index.ts';
import { BACKENDS, withBackends } from './test-support/backends.ts';
import { changeCount, Checkpoints, restore } from './test-support/checkpoints.ts';

function put(panes: PaneTable<unknown>, key: unknown, time: number, value: unknown) {
  const row = panes.find(key, hashKey(key), time);
  if (row === NO_ROW) panes.insert(key, hashKey(key), time, value);
  else panes.write(row, value);
}

function paneOf(store: StateStore) {
  return new Map(Array.from(store.panes('panes').entriesOf(0), ({ key, value }) => [key, value]));
}

function restoredPane({ files }: Checkpoints) {
  const store = heapBackend().openStore();
  restore(store, files);
  return paneOf(store);
}

function sorted(pane: Map<unknown, unknown>) {
  return Array.from(pane, String).sort().join();
}

const randomKeys = (count: number, below: number) => fc.sample(fc.noBias(fc.nat(below - 1)), count);

describe.each(BACKENDS)('the %s backend', (kind) => {
  test.each([1, 150])('with %i changes a checkpoint, keeps a bounded chain of files that is always right', (changes) =>
    withBackends(async (open, dir) => {
      const store = (await open(kind, 10_000)).openStore();
      const panes = store.panes('panes');
      const checkpoints = new Checkpoints(store);
      const model = new Map<number, number>();
      const keys = randomKeys(150 * changes, 500);
      for (let key = 0; key < 500; key++) put(panes, key, 0, model.set(key, 0).get(key));

      for (let round = 0; round < 150; round++) {
        const expected = sorted(model);
        checkpoints.begin();
        for (const key of keys.splice(0, changes)) {
          const row = panes.find(key, hashKey(key), 0);
          if ((key + round) % 9 === 0 && model.delete(key)) panes.remove(row);
          else put(panes, key, 0, model.set(key, round).get(key));
        }
        const isLost = round % 7 > 4;
        checkpoints.end({ isLost });
        if (isLost) continue;
        expect(sorted(restoredPane(checkpoints))).toBe(expected);
        expect(checkpoints.files.length).toBeLessThan(55);
        expect(changeCount(checkpoints.files)).toBeLessThan(6 * 500);
        expect(readdirSync(dir, { recursive: true }).length).toBeLessThan(10);
      }
    }),
  );

  test('writes only what has changed, and nothing when nothing has', () =>
    withBackends(async (open) => {
      const store = (await open(kind, 10_000)).openStore();
      const checkpoints = new Checkpoints(store);
      for (let key = 0; key < 1000; key++) put(store.panes('panes'), key, 0, key);
      checkpoints.take();
      put(store.panes('panes'), 3, 0, 'new');
      for (let key = 0; key < 1000; key++) store.panes('panes').find(key, hashKey(key), 0);
      for (let i = 0; i < 50; i++) checkpoints.take();
      expect(checkpoints.files.map((file) => changeCount([file]))).toEqual([1000, 1]);
    }));

  test('gives a snapshot of many blocks as it was, while every entry changes', () =>
    withBackends(async (open) => {
      const store = (await open(kind, 2_000_000)).openStore();
      const panes = store.panes('panes');
      const checkpoints = new Checkpoints(store);
      const model = new Map<number, string>();
      for (let round = 0; round < 6; round++) {
        const expected = sorted(model);
        checkpoints.begin();
        randomKeys(20_000, 15_000).forEach((key, i) => {
          put(panes, key, 0, model.set(key, `${round} ${i}`.padEnd(100)).get(key));
          if (i % 5000 === 4999) checkpoints.writeBlock();
        });
        checkpoints.end();
        expect(sorted(restoredPane(checkpoints)) === expected).toBe(true);
      }
      expect(sorted(paneOf(store)) === sorted(model)).toBe(true);
      panes.dropPane(0);
      checkpoints.take();
      expect([paneOf(store).size, restoredPane(checkpoints).size]).toEqual([0, 0]);
    }));

  test('gives a snapshot as it was while batches of rows are prefetched and changed', () =>
    withBackends(async (open) => {
      const store = (await open(kind, 100_000_000)).openStore();
      const panes = store.panes('panes');
      const checkpoints = new Checkpoints(store);
      for (let key = 0; key < 40_000; key++) put(panes, key, 0, key);
      checkpoints.begin();
      checkpoints.writeBlock();
      const keys = randomKeys(2000, 50_000);
      panes.prefetch(Int32Array.from(keys, hashKey), 0);
      for (const key of keys) put(panes, key, 0, -1);
      checkpoints.end();
      expect(changeCount(checkpoints.files)).toBe(40_000);
      expect([...restoredPane(checkpoints)].every(([key, value]) => key === value)).toBe(true);
    }));

  test('gives timers in order while those that fire set new ones', () =>
    withBackends(async (open) => {
      const timers = (await open(kind, 500_000)).openStore().panes('panes');
      const pending = new Set<string>();
      const set = (key: number, time: number) => {
        put(timers, key, time, 0);
        pending.add(`${key} ${time}`);
      };
      randomKeys(10_000, 4000).forEach((time, key) => set(key, time));
      let last = -Infinity;
      for (let time; (time = timers.paneFrom(-Infinity)) < Infinity; last = time) {
        const key = timers.takeFrom(time).key as number;
        expect(time >= last && pending.delete(`${key} ${time}`)).toBe(true);
        if (key % 3 === 0 && time < 4000) set(key, time + 1 + (key % 3000) + 500);
      }
      expect(pending.size).toBe(0);
    }));
});

describe('the disk backend', () => {
  test('keeps its caches near their limit, with large values and an idle table', () =>
    withBackends(async (open) => {
      const store = (await open('disk', 1_000_000)).openStore();
      for (let key = 0; key < 9; key++) put(store.panes('idle'), key, 0, new Uint8Array(100_000));
      const lists = store.table<string[]>('plain');
      let peak = 0;
      for (let step = 0; step < 400; step++) {
        const key = step % 20;
        const row = lists.find(key, hashKey(key));
        if (row === NO_ROW) lists.insert(key, hashKey(key), []);
        else lists.giveBack(row, [...lists.borrow(row), String(step).padEnd(20_000)]);
        peak = Math.max(peak, store.memoryBytes());
      }
      expect(peak).toBeGreaterThan(1_000_000);
      expect(peak).toBeLessThan(2_500_000);
      expect(lists.read(lists.find(7, hashKey(7))).map(Number)).toEqual(
        Array.from({ length: 19 }, (_, i) => 27 + 20 * i),
      );
    }));

  test.skipIf(!existsSync('/dev/full'))('fails with ENOSPC on a full disk, and takes no snapshot after that', () =>
    withBackends(async (open, dir) => {
      const store = (await open('disk', 1)).openStore();
      symlinkSync('/dev/full', join(dir, readdirSync(dir)[0], 'log-0-0'));
      put(store.panes('panes'), 1, 0, 1);
      const isFull = expect.objectContaining({ code: 'ENOSPC', message: expect.stringContaining(dir) });
      expect(() => put(store.panes('panes'), 2, 0, 2)).toThrow(isFull);
      expect(() => store.snapshot(1, 0)).toThrow(isFull);
    }),
  );

  test('leaves its folder empty when it is closed', () =>
    withBackends(async (open, dir) => {
      const backend = await open('disk', 1);
      const store = backend.openStore();
      for (let key = 0; key < 10; key++) put(store.panes('panes'), key, 0, key);
      await backend.close();
      expect(readdirSync(dir)).toEqual([]);
    }));
});
