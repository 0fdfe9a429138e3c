import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { runCli, tempFolder } from '../test/test-support/cli.ts';
import { jsonLines } from '../test/test-support/job-output.ts';

const flight = (origin: string, delay?: number) =>
  `${JSON.stringify({ date: '2001/01/01 18:47', distance: 500, origin, delay })}\n`;

test('each flight of the stream gets the chance that past ones had', async () => {
  const past = [flight('ORD', 60).repeat(900), flight('ORD', 0).repeat(100)];
  past.push(flight('SEA', 60).repeat(100), flight('SEA', 0).repeat(900));
  const coming = [flight('ORD'), 'not a flight\n', flight('SEA'), flight('NEW')];
  const server = createServer((socket) => socket.end(coming.join(''))).listen(0, 'localhost');
  onTestFinished(() => void server.close());
  await once(server, 'listening');

  const args = ['past.jsonl', `--port=${(server.address() as AddressInfo).port}`];
  const cwd = tempFolder({ 'past.jsonl': past.join('') });
  const { code, stdout, stderr } = await runCli(['run', join(import.meta.dirname, 'late-flights.ts'), '--', ...args], {
    cwd,
  });
  expect(code, stderr).toBe(0);
  expect(Object.fromEntries(jsonLines(stdout).map(({ origin, late }) => [origin, late]))).toEqual({
    ORD: expect.closeTo(0.9, 2),
    SEA: expect.closeTo(0.1, 2),
    NEW: 0.5,
  });
});
