import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { jobSource } from './test-support/server-jobs.ts';
import { startTestServer, type TestServer } from './test-support/server.ts';

let server: TestServer;
beforeAll(async () => void (server = await startTestServer()));
afterAll(() => server.stop());

/** Unlike `fetch`, this sends whichever headers it is given. */
async function send(method: string, path: string, headers: Record<string, string> = {}, body?: string) {
  const sent = request(server.url + path, { method, headers, agent: false }).end(body);
  const [response] = await once(sent, 'response');
  return { status: response.statusCode, headers: response.headers, body: JSON.parse(await text(response)) };
}

const source = jobSource('env.fromCollection([1]).print();');

describe('a submission', () => {
  test.each([{ 'content-type': 'application/x-www-form-urlencoded' }, { 'content-type': 'text/plain' }, {}])(
    'is JSON whatever its headers say: %o',
    async (headers) => {
      const reply = await send(
        'POST',
        '/v1/jobs',
        headers as Record<string, string>,
        `\uFEFF${JSON.stringify({ source })}`,
      );
      expect(reply).toMatchObject({ status: 202, body: { jobid: expect.stringMatching(/^[0-9a-f]{32}$/) } });
      expect(await server.waitForEnd(reply.body.jobid)).toBe('FINISHED');
    },
  );

  test('that offers an upgrade to HTTP/2 gets a plain answer', async () => {
    const reply = await send('POST', '/jobs', { connection: 'upgrade', upgrade: 'h2c' }, JSON.stringify({ source }));
    expect(await server.waitForEnd(reply.body.jobid)).toBe('FINISHED');
  });

  test('that does not compile is refused with its line and column', async () => {
    await expect(server.submit({ source: 'const a = 1;\nconst b = ;' })).rejects.toMatchObject({
      status: 400,
      message: 'job.ts:2:11: Unexpected ";"',
      location: { file: 'job.ts', line: 2, column: 11 },
    });
  });

  test.each([
    ['', /body must be object/],
    ['const a', /not JSON/],
    ['{}', /no job.*"source"/],
    ['{"sql":"SELECT 1","source":"1"}', /"sql" or "source", not both/],
    ['{"source":"1","bundle":"1"}', /not both/],
    ['{"source":"1","paralelism":2}', /Unknown field.*paralelism/],
    ['{"source":"1","parallelism":0}', /"parallelism" must be >= 1/],
    ['{"source":"1","checkpointInterval":"soon"}', /"checkpointInterval" must be .* not 'soon'/],
    ['{"source":"1","checkpointInterval":0}', /"checkpointInterval" must be more than 0/],
    ['{"source":"1","stateBackend":"rocksdb"}', /"stateBackend"/],
    ['{"source":"1","savepointPath":"absent"}', /no savepoint or checkpoint at .*absent/],
    ['{"source":"1","args":[5]}', /"args\/0" must be string/],
  ])('of %j is refused with the cause', async (body, cause) => {
    expect(await send('POST', '/jobs', {}, body)).toMatchObject({
      status: 400,
      body: { errors: [expect.stringMatching(cause)] },
    });
  });

  test('past the size limit is refused before it is read', async () => {
    expect(await send('POST', '/jobs', { 'content-length': String(2 ** 30) }, '{')).toMatchObject({
      status: 413,
      body: { errors: [expect.stringContaining('100 MiB')] },
    });
  });
});

test.each([
  ['/nothing', 404],
  ['/jobs/0123', 404],
  ['/v1/jobs/0123/stdout', 404],
  ['/jobs/%zz', 400],
])("%s gives %i in Flink's shape", async (path, status) => {
  const reply = await send('GET', path);
  expect([reply.status, reply.body]).toEqual([status, { errors: [expect.any(String)] }]);
});

describe('the guard', () => {
  const upgrade = {
    connection: 'upgrade',
    upgrade: 'websocket',
    'sec-websocket-version': '13',
    'sec-websocket-key': Buffer.alloc(16).toString('base64'),
  };

  test.each([
    ['host', 'example.com'],
    ['host', 'localhost.example.com'],
    ['origin', 'http://example.com'],
    ['origin', 'null'],
    ['origin', 'http://localhost:1'],
    ['origin', 'http://localhost'],
  ])('refuses the %s %s everywhere', async (name, value) => {
    const foreign = { [name]: value };
    const jobsBefore = (await server.jobs()).jobs.length;
    const replies = [
      await send('POST', '/jobs', foreign, JSON.stringify({ source })),
      await send('DELETE', '/cluster', foreign),
      await send('OPTIONS', '/jobs', foreign),
      await send('GET', '/v1/overview', foreign),
      await send('GET', '/', foreign),
      await send('GET', '/ws', { ...upgrade, ...foreign }),
    ];
    for (const { status, body, headers } of replies) {
      expect([status, body]).toEqual([403, { errors: [expect.stringContaining(value)] }]);
      expect(headers).not.toHaveProperty('access-control-allow-origin');
    }
    expect((await server.jobs()).jobs).toHaveLength(jobsBefore);
  });

  test("admits the server's own pages, also through a tunnel", async () => {
    expect((await send('GET', '/overview', { origin: server.url })).status).toBe(200);
    expect((await send('GET', '/overview', { host: 'localhost:9', origin: 'http://localhost:9' })).status).toBe(200);
  });
});
