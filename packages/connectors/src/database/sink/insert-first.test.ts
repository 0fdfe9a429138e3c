import { expect, onTestFinished, test, vi } from 'vitest';
import { RowError } from '../errors.ts';
import { insertFirst, type Upserter } from './insert-first.ts';

async function waysOf(upsert: Upserter, refusal?: Error) {
  const ways: string[] = [];
  await upsert(async (asNew) => {
    ways.push(asNew ? 'insert' : 'upsert');
    if (asNew && refusal) throw refusal;
  });
  return ways.join();
}

test('guesses again after a pause that doubles with each wrong guess', async () => {
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => void vi.useRealTimers());
  const upsert = insertFirst({ insertsFaster: true });
  for (const pause of [60_000, 120_000]) {
    expect(await waysOf(upsert, new RowError())).toBe('insert,upsert');
    vi.advanceTimersByTime(pause - 1);
    expect(await waysOf(upsert)).toBe('upsert');
    vi.advanceTimersByTime(1);
    expect(await waysOf(upsert)).toBe('insert');
  }
});

test('repeats nothing after an outage, and does not guess where that gains nothing', async () => {
  await expect(waysOf(insertFirst({ insertsFaster: true }), new Error('Down'))).rejects.toThrow('Down');
  expect(await waysOf(insertFirst({ insertsFaster: false }))).toBe('upsert');
});
