import { once } from 'node:events';
import { createServer, type AddressInfo, type Socket } from 'node:net';
import { isOutage, UsageError } from '@millrace/core';
import { expect, onTestFinished, test } from 'vitest';
import { batchesOf, readAll } from '../test-support/read.ts';
import { socketSource } from './socket-source.ts';

async function listen(onConnection: (socket: Socket) => void = () => {}) {
  const server = createServer((socket) => onConnection(socket.on('error', () => {})));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const peer = once(server, 'connection').then(([socket]) => socket as Socket);
  return { server, peer, port: (server.address() as AddressInfo).port };
}

test('gives lines without CR, and the unterminated last one, until the peer closes', async () => {
  const { port } = await listen((socket) => socket.end('one\r\n\nt\rwo\nthree'));
  expect(await readAll(socketSource('127.0.0.1', port))).toEqual(['one', '', 't\rwo', 'three']);
});

test('joins a delimiter and a character that packets cut in two', async () => {
  const { port, peer } = await listen();
  const bytes = Buffer.from('a\r<>b<>€\n<>');
  const batches = batchesOf(socketSource('127.0.0.1', port, { delimiter: '<>' }), new AbortController().signal);
  const received = [];
  for (const packet of [bytes.subarray(0, 6), bytes.subarray(6, 8), bytes.subarray(8)]) {
    const next = batches.next();
    (await peer).write(packet);
    received.push((await next).value);
  }
  await batches.return();
  expect(received).toEqual([['a\r'], ['b'], ['€\n']]);
});

test('leaves unread data with the sender', async () => {
  const { port, peer } = await listen((socket) => socket.end(Buffer.alloc(64 * 2 ** 20, `${'x'.repeat(1023)}\n`)));
  const batches = batchesOf(socketSource('127.0.0.1', port), new AbortController().signal);
  let lines = (await batches.next()).value?.length ?? 0;
  // Each turn of the event loop lets a reader without backpressure take up to 2 MiB.
  for (let turn = 0; turn < 2000; turn++) await new Promise(setImmediate);
  expect((await peer).writableLength).toBeGreaterThan(0);
  for await (const batch of batches) lines += batch.length;
  expect(lines).toBe(65_536);
});

test('stops waiting and hangs up when the job ends', async () => {
  const { port, peer } = await listen((socket) => socket.resume());
  const job = new AbortController();
  const next = batchesOf(socketSource('127.0.0.1', port), job.signal).next();
  const closed = new Promise((resolve) => void peer.then((socket) => socket.on('close', resolve)));
  await peer;
  job.abort();
  await expect(next).rejects.toMatchObject({ name: 'AbortError' });
  await closed;
});

test('a broken connection is a failure, not the end of input', async () => {
  const { port, peer } = await listen((socket) => socket.write('one\n'));
  const batches = batchesOf(socketSource('127.0.0.1', port), new AbortController().signal);
  await batches.next();
  (await peer).resetAndDestroy();
  await expect(batches.next()).rejects.toThrow(`Cannot read from 127.0.0.1:${port}: read ECONNRESET`);
});

test('names the line that is not UTF-8', async () => {
  const { port } = await listen((socket) => socket.end('tea\ncafé\n', 'latin1'));
  await expect(readAll(socketSource('127.0.0.1', port))).rejects.toThrow(`Line 2 from 127.0.0.1:${port} is not UTF-8`);
});

test('says how to start a server when the connection is refused, which is an outage', async () => {
  const { server, port } = await listen();
  await once(server.close(), 'close');
  const error = await readAll(socketSource('localhost', port)).catch((error) => error);
  expect(error.message).toContain(`nc -lk ${port}`);
  expect(error).not.toBeInstanceOf(UsageError);
  expect(isOutage(error)).toBe(true);
});

test.each<[any, any, any]>([
  ['', 9000, '\n'],
  ['localhost', 0, '\n'],
  ['localhost', '9000', '\n'],
  ['localhost', 9000, ''],
])('refuses host %j, port %j, delimiter %j', (host, port, delimiter) => {
  expect(() => socketSource(host, port, { delimiter })).toThrow(UsageError);
});
