import { PassThrough, Readable } from 'node:stream';
import { expect, test, vi } from 'vitest';
import { showResults } from './results.ts';

const columns = [
  { name: 'word', type: { kind: 'VARCHAR' } },
  { name: 'n', type: { kind: 'BIGINT' } },
] as never;
const CHANGES = [
  ['+I', 'a', '1'],
  ['+I', 'b\x1b', null],
  ['-U', 'a', '1'],
  ['+U', 'a', '10'],
].map((change) => `${JSON.stringify(change)}\n`);

function screen(more = {}) {
  const stream = Object.assign(new PassThrough({ encoding: 'utf8' }), more, { text: '' });
  return stream.on('data', (text) => (stream.text += text));
}

async function shown(isBounded: boolean, isSound = true) {
  const output = screen();
  await showResults(
    Readable.from(CHANGES),
    { isBounded, results: { columns, isUpdating: true } },
    Promise.resolve(isSound),
    output,
  );
  return output.text;
}

test('changes that end are folded, and shown only if the job did not fail', async () => {
  expect(await shown(true)).toBe('word |      n\n-----+-------\na    |     10\nb    | <NULL>\n(2 rows)\n');
  expect(await shown(true, false)).toBe('');
});

test('changes that never end are listed', async () => {
  expect(await shown(false)).toMatch(/^op \| word .*\n.*\n\+I \| a .*\n\+I \| b .*\n-U \| a .*\n\+U \| a +\| +10\n$/);
});

test('a terminal has its table drawn again in place', async () => {
  const [input, output] = [new PassThrough(), screen({ isTTY: true, rows: 24, columns: 80 })];
  const done = showResults(
    input,
    { isBounded: false, results: { columns, isUpdating: true } },
    Promise.resolve(true),
    output,
  );
  input.write(CHANGES[0]);
  await vi.waitFor(() => expect(output.text).toContain('(1 row) Ctrl-C'), 30_000);
  input.end(CHANGES.slice(1).join(''));
  await done;
  expect(output.text).toContain('\x1b[4F\x1b[Jword |      n\n-----+-------\na    |     10\n');
});
