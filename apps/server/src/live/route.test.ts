import { once } from 'node:events';
import { ServerMessage } from '@millrace/protocol';
import { createClient } from '@millrace/protocol/client';
import { Check } from 'typebox/value';
import { expect, onTestFinished, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { startServer } from '../start-server.ts';
import { tempDir } from '../test-support/temp-dir.ts';

const jobOf = (stream: string) => `import { createEnvironment } from 'millrace';
  const env = createEnvironment();
  env.${stream}.print();
  await env.execute('Watched');`;
const until = <T>(found: () => T | Promise<T>) => vi.waitUntil(found, { timeout: 50_000 });

async function connect() {
  const server = await startServer({ port: 0, dataDir: tempDir(), dashboardDir: tempDir(), slots: 4 });
  onTestFinished(() => server.close());
  const client = createClient(server.url);
  const socket = new WebSocket(client.liveUrl, { origin: server.url });
  const messages: any[] = [];
  socket.on('message', (data) => messages.push(JSON.parse(String(data))));
  await once(socket, 'open');
  const ofType = (type: string) => messages.filter((message) => message.type === type);
  return {
    server,
    client,
    socket,
    messages,
    ofType,
    tell: (type: string, jobId: string) => socket.send(JSON.stringify({ type, jobId })),
    printed: () => ofType('output').reduce((text, message) => text + message.text, ''),
  };
}

test('a client gets the overview, then changes, and a job that it subscribes to', async () => {
  const { server, client, socket, messages, ofType, tell, printed } = await connect();
  await until(() => messages.length);
  expect(messages).toEqual([{ type: 'overview', slots: { total: 4, available: 4 }, jobs: [] }]);

  const jobId = await client.submit({ source: jobOf('fromSequence(1, Infinity, { perSecond: 50 }).rebalance()') });
  await until(() => ofType('changes').at(-1)?.jobs[0]?.state === 'RUNNING');
  expect(ofType('changes').at(-1)).toMatchObject({ slots: { available: 3 }, jobs: [{ id: jobId, name: 'Watched' }] });

  tell('subscribe', jobId);
  await until(() => ofType('job').at(-1)?.job.vertices[1].subtasks[0].metrics.recordsInPerSecond > 0);
  await until(() => printed().includes('\n20\n'));

  await Promise.all([server.close(), once(socket, 'close')]);
  expect(ofType('job').at(-1).job.state).toBe('SUSPENDED');
  expect(ofType('checkpoints').at(-1)).toMatchObject({
    jobId,
    statistics: { latest: { completed: { status: 'COMPLETED' } } },
  });
  const numbers = printed().trimEnd().split('\n').map(Number);
  expect(numbers).toEqual(numbers.map((_, i) => i + 1));
  expect(messages.filter((message) => !Check(ServerMessage, message))).toEqual([]);
});

test('a client that does not read is skipped forward, and holds no job back', async () => {
  const { client, socket, ofType, tell, printed } = await connect();
  const jobId = await client.submit({ source: jobOf("fromSequence(1, 20_000).map(() => 'x'.repeat(999))") });
  tell('subscribe', jobId);
  socket.pause();
  await until(async () => (await client.status(jobId)) === 'FINISHED');
  socket.resume();
  await until(() => ofType('job').at(-1)?.job.state === 'FINISHED');
  const skipped = ofType('output').reduce((sum, { skippedBytes }) => sum + skippedBytes, 0);
  expect(skipped).toBeGreaterThan(0);
  expect(skipped + printed().length).toBe(20_000_000);
});

test('a bad message is answered, and the connection goes on', async () => {
  const { socket, ofType, tell } = await connect();
  socket.send('{');
  tell('dance', 'a');
  tell('subscribe', 'absent');
  await until(() => ofType('error').length === 3);
  expect(ofType('error')[2]).toEqual({ type: 'error', message: 'Job absent not found', jobId: 'absent' });
});
