import { expect, test } from 'vitest';
import { appendOutput, MAX_TAIL_LENGTH } from './output-tail.ts';

const added = (text: string, skippedBytes = 0) => ({ text, skippedBytes });

test('joins a line that comes in pieces', () => {
  expect(appendOutput(appendOutput(null, added('a\nb')), added('c\n'))).toEqual({ text: 'a\nbc\n', partial: false });
});

test('never joins text across a gap', () => {
  const tail = appendOutput({ text: 'old', partial: false }, added('new\n', 10));
  expect(appendOutput(tail, added('more\n'))).toEqual({ text: 'new\nmore\n', partial: true });
});

test('keeps whole lines up to its limit', () => {
  const { text, partial } = appendOutput(null, added('123456\n'.repeat(MAX_TAIL_LENGTH)));
  expect(text).toBe('123456\n'.repeat(Math.floor(MAX_TAIL_LENGTH / 7)));
  expect(partial).toBe(true);
});

test('keeps the end of a line that is longer than the limit', () => {
  expect(appendOutput(null, added(`${'x'.repeat(2 * MAX_TAIL_LENGTH)}\n`)).text).toHaveLength(MAX_TAIL_LENGTH);
});
