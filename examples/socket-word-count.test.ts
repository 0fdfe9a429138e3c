import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startCli } from '../test/test-support/cli.ts';
import { jsonLines, totalsBy } from '../test/test-support/job-output.ts';

const example = join(import.meta.dirname, 'socket-word-count.ts');

test('counts each word in two windows, while the socket is open and when it closes', async () => {
  const server = createServer();
  await once(server.listen(0, 'localhost'), 'listening');
  onTestFinished(() => void server.close());
  const job = startCli(['run', example, '--', '--port', String((server.address() as AddressInfo).port)]);

  const [socket] = await once(server, 'connection');
  socket.write('to be or  not to be\r\n');
  await job.waitFor('stdout', /"word":"be"/);
  socket.end('naïve');

  const { code, stdout } = await job.result;
  expect(code).toBe(0);
  expect(totalsBy('word', jsonLines(stdout))).toEqual({ to: 4, be: 4, or: 2, not: 2, naïve: 2 });
});
