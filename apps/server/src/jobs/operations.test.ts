import { setImmediate as settled } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Operations } from './operations.ts';

test('forgets the oldest results, and nothing that is pending', async () => {
  const operations = new Operations<number>();
  const slow = operations.start('job', () => new Promise(() => {}))!;
  const ids: string[] = [];
  for (let n = 0; n <= 1000; n++) {
    ids.push(operations.start('job', () => Promise.resolve(n))!);
    await settled();
  }
  expect([slow, ids[0], ids[1]].map((id) => operations.find('job', id))).toEqual([
    { state: 'pending' },
    undefined,
    { state: 'done', result: 1 },
  ]);
  expect(operations.find('another job', ids[1])).toBeUndefined();
});

test('takes only so much at once', () => {
  const operations = new Operations<number>();
  const ids = Array.from({ length: 101 }, () => operations.start('job', () => new Promise(() => {})));
  expect(ids.indexOf(undefined)).toBe(100);
});
