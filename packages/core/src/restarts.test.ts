import { expect, test } from 'vitest';
import { isOutage } from './outages.ts';
import { Restarts } from './restarts.ts';

const outage = { name: 'Error', message: 'down', isOutage: true };
const exponential = () => new Restarts({ strategy: 'exponential', delay: 1000, maxDelay: 5000, multiplier: 2 });

test('delays grow up to their cap, and start over after a checkpoint', () => {
  const restarts = exponential();
  const nextSeconds = () => Math.ceil(restarts.judge(outage, 0).delayMs / 1000);
  expect(Array.from({ length: 5 }, nextSeconds)).toEqual([1, 2, 4, 5, 5]);
  restarts.noteProgress();
  expect(Array.from({ length: 3 }, nextSeconds)).toEqual([0, 1, 2]);
});

test('a failure rate forgets failures that are older than its period', () => {
  const restarts = new Restarts({ strategy: 'failure-rate', failures: 2, per: 100, delay: 1 });
  expect([0, 60, 120, 130].map((now) => 'delayMs' in restarts.judge(outage, now))).toEqual([true, true, true, false]);
});

test('a bad record counts across checkpoints, and each record by itself', () => {
  const restarts = exponential();
  const givesUp = (line: number) => {
    restarts.noteProgress();
    return 'giveUp' in restarts.judge({ name: 'Error', message: 'bad', record: '{}', position: { line } }, 0);
  };
  expect([1, 2, 3, 1, 2, 1].map(givesUp)).toEqual([false, false, false, false, false, true]);
});

test('running out of memory three times in an hour ends a job, checkpoints or not', () => {
  const restarts = exponential();
  const givesUp = (minute: number) => {
    restarts.noteProgress();
    return 'giveUp' in restarts.judge({ name: 'OutOfMemoryError', message: 'full' }, minute * 60_000);
  };
  expect([0, 50, 100, 101].map(givesUp)).toEqual([false, false, false, true]);
});

test('the same error on ever new records ends a job that gets nowhere', () => {
  const restarts = exponential();
  const verdicts = Array.from({ length: 10 }, (_, n) =>
    restarts.judge({ name: 'Error', message: 'bad', record: `${n}` }, 0),
  );
  expect(verdicts.findIndex((verdict) => 'giveUp' in verdict)).toBe(9);
});

test.each([
  [{ code: 'ETIMEDOUT' }, true],
  [new DOMException('slow', 'TimeoutError'), true],
  [{ status: 429 }, true],
  [{ response: { status: 503 } }, true],
  [new AggregateError([{ code: 'ECONNREFUSED' }]), true],
  [new Error('Request failed with status code 502'), true],
  [new Error('HTTP 500'), true],
  [new Error('The lookup failed: 500 Internal Server Error'), true],
  [new Error('The lookup failed', { cause: new Response(null, { status: 502 }) }), true],
  [{ statusCode: 404 }, false],
  [new Error('Order 500 has no timeout field'), false],
  [new SyntaxError('"connection refused" is not valid JSON'), false],
  ['ECONNRESET', false],
])('%o is an outage: %s', (error, expected) => {
  expect(isOutage(error)).toBe(expected);
});
