// Jobs that each have one fault, side by side on one server.

import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import type { DiagnosisKind } from '../../packages/protocol/src/client.ts';
import { startTestServer, type TestServer, waitFor } from '../test-support/server.ts';
import { admit, BODY_LINE } from './test-support/ward.ts';

vi.setConfig({ maxConcurrency: 40, testTimeout: 120_000 });

let server: TestServer;
let dir: string;
beforeAll(async () => {
  dir = await mkdtemp(join(tmpdir(), 'millrace-faults-'));
  server = await startTestServer({ args: ['--slots', '64'] });
});
afterAll(async () => {
  await server.stop();
  await rm(dir, { recursive: true, force: true });
});

/** Gives the diagnosis, having checked that it is the first and only thing said of the job, and ends the job. */
async function only(kind: DiagnosisKind, body: string, options = '', saying?: RegExp) {
  const job = await admit(server, body, options, { args: [dir] });
  const diagnosis = await job.diagnosis(kind, saying);
  expect(job.course, [...job.messages].join('\n')).toEqual([kind]);
  await server.cancel(job.jobId).catch(() => {});
  return { ...diagnosis, job };
}

describe.concurrent('a job that runs', () => {
  test('state that only grows', async () => {
    const { message, evidence } = await only(
      'growing-state',
      `ticks(1000).map((n) => ({ id: n, text: String(n).padEnd(1000) })).keyBy('id').reduce((a) => a).name('seen').sinkTo(discard());`,
      '{ checkpoints: false }',
    );
    expect(message).toMatch(/^The state of "seen" has only grown in the last \d+ s, by [\d.]+ GB an hour/);
    expect(evidence.figures.entries).toBeGreaterThan(10_000);
  });

  test('a quiet split holds the watermark back, until it speaks', async () => {
    const job = await admit(
      server,
      `import { existsSync } from 'node:fs';
      live('shops', ['berlin', 'oslo'], (shop) => every(100, (n) => shop === 'berlin' || n === 0 || existsSync(process.argv[2]) ? [{ at: Date.now(), n: 1 }] : []))
        .assignTimestamps((sale) => sale.at, { outOfOrderness: 0 }).window(tumbling('1s')).sum('n').name('sales').print();`,
      '{ parallelism: 2 }',
      { args: [join(dir, 'oslo')] },
    );
    const { message, remedy, evidence } = await job.diagnosis('watermark-held');
    expect(message).toMatch(/^The split "oslo" has held the watermark at .* other records .* "sales" cannot fire\.$/);
    expect(remedy).toContain('idleTimeout');
    expect(evidence).toMatchObject({ split: 'oslo', subtask: 1 });

    await writeFile(join(dir, 'oslo'), '');
    await job.until(({ diagnoses }) => diagnoses.length === 0);
    expect(job.course).toEqual(['watermark-held', '']);
    await server.cancel(job.jobId);
  });

  test('the only split goes quiet before the first window closes', async () => {
    const { remedy, evidence } = await only(
      'watermark-held',
      `live('keyboard', ['typed'], async function* () { yield [{ at: Date.now(), n: 1 }]; await never(); })
        .assignTimestamps((line) => line.at, { outOfOrderness: 0 }).window(tumbling('1s')).sum('n').print();`,
    );
    expect(evidence.split).toBe('typed');
    expect(remedy).toContain('advanceWhenIdle');
  });

  test('a slow function causes backpressure', async () => {
    const { evidence, job } = await only(
      'backpressure',
      `env.fromSequence(1, 1e9).rebalance().map((n) => n + 1).name('quick')
        .map((n) => (block(5), n)).name('geocode')
        .map((n) => n - 1).sinkTo(discard());`,
      '',
      /^"geocode" causes backpressure/,
    );
    expect(evidence).toMatchObject({ step: 'geocode', location: { line: BODY_LINE + 1 } });
    expect(evidence.vertexId).toBe((await server.json(`/jobs/${job.jobId}`)).vertices[1].id);
    expect(evidence.figures.perRecordMs).toBeGreaterThanOrEqual(4.5);
  });

  test('a slow sink, chained to its source', async () => {
    const { evidence } = await only(
      'backpressure',
      `ticks(1000).sinkTo(() => sleep(20)).name('database');`,
      '',
      /^"database" is the bottleneck.*waiting for its promises/,
    );
    expect(evidence.step).toBe('database');
  });

  test('a hot key', async () => {
    const { message, evidence, data } = await only(
      'hot-key',
      `ticks(2000).map((n) => ({ user: n % 10 ? 'crawler' : 'user-' + (n % 997) })).keyBy('user')
        .reduce((a) => (block(4), a)).name('profile').sinkTo(discard());`,
      '{ parallelism: 2 }',
    );
    expect(data).toEqual({ key: '"crawler"' });
    expect(message).not.toContain('crawler');
    expect(evidence.step).toBe('profile');
    expect(evidence.figures.keyShare).toBeGreaterThan(0.7);
  });

  test('a function blocks its thread, and the checkpoints that fail for it are not mentioned', async () => {
    const job = await admit(
      server,
      `function waitForLock() { for (;;) block(50); }
      ticks(50).map((n) => (n === 20 ? waitForLock() : n)).name('locking').keyBy((n) => n).reduce((a) => a).print();`,
      `{ checkpoints: { interval: '4s', timeout: '10s' } }`,
    );
    const { evidence } = await job.diagnosis(
      'blocked-thread',
      /^A function at .* in "locking" has blocked the thread of subtask 0/,
    );
    expect(evidence.stack!.join('\n')).toMatch(new RegExp(`waitForLock \\(.*:${BODY_LINE}:\\d+\\)`));
    await job.until(({ observedMs }) => observedMs > 18_000);
    expect((await server.json(`/jobs/${job.jobId}/checkpoints`)).counts.failed).toBeGreaterThan(0);
    expect(job.course).toEqual(['blocked-thread']);
    await server.cancel(job.jobId);
  });

  test('a bounded source stops short of its end', async () => {
    const { message } = await only(
      'unsettled-promise',
      `env.fromSource({ name: 'pages', bounded: true, splits: () => [0], async *read() { yield [1, 2]; await never(); } }).print();`,
    );
    expect(message).toMatch(
      /^Records stop at ".*pages", which has waited \d+ s for its next batch, after 2 records\.$/,
    );
  });

  test('a commit blocks the main thread', async () => {
    const { message } = await only(
      'blocked-thread',
      `ticks(5).sinkTo({ name: 'ledger', open: () => ({ write() {}, prepare: () => 1 }), commit: () => block(Infinity) });`,
      '{ checkpoints: { interval: 500 } }',
    );
    expect(message).toContain('main thread');
  });

  test.each([
    [
      'a call',
      `ticks(500).rebalance().mapAsync((n) => (n > 5 ? never() : n), { timeout: 'never' }).name('stuck').print();`,
    ],
    ['a write', `ticks(500).rebalance().sinkTo(never).name('stuck');`],
    ['its open()', `ticks(5).map({ open: never, onRecord: (n) => n }).name('stuck').print();`],
  ])('the promise of %s never settles', async (what, body) => {
    const { message, evidence } = await only('unsettled-promise', body, '{ checkpoints: { interval: 500 } }');
    expect(message).toContain(`the promise of ${what}`);
    expect(evidence.step).toBe('stuck');
  });

  test('a source gives nothing', async () => {
    const { message } = await only(
      'empty-source',
      `live('orders', ['all'], () => every(1000, () => [])).filter(Boolean).print();`,
    );
    expect(message).toMatch(/^The job has no output because ".*orders" has given no record in \d+ s\.$/);
  });

  test('a filter passes nothing', async () => {
    const { evidence } = await only(
      'nothing-passes',
      `ticks(50).filter((n) => n > 0).filter((n) => n === '7').name('sevens').keyBy((n) => n).reduce((a) => a).print();`,
    );
    expect(evidence.step).toBe('sevens');
  });

  test('output waits for a distant checkpoint, until one is taken', async () => {
    const job = await admit(
      server,
      `ticks(20).map(String).sinkTo(fileSink({ path: process.argv[2], format: text() })).name('files');`,
      `{ checkpoints: { interval: '1h' } }`,
      { args: [join(dir, 'out')] },
    );
    expect((await job.diagnosis('awaiting-commit')).message).toMatch(
      /^"files" has written \d+ records .* every 1 h\.$/,
    );
    await fetch(`${server.url}/jobs/${job.jobId}/checkpoints`, { method: 'POST' });
    await job.until(({ diagnoses }) => diagnoses.length === 0);
    expect(job.course).toEqual(['awaiting-commit', '']);
    await server.cancel(job.jobId);
  });

  test('a commit hangs', async () => {
    const { message, severity } = await only(
      'awaiting-commit',
      `ticks(20).sinkTo({ name: 'ledger', open: () => ({ write() {}, prepare: () => 1 }), commit: never });`,
      '{ checkpoints: { interval: 500 } }',
    );
    expect([severity, message]).toEqual(['error', expect.stringContaining('checkpoint 1 has not ended')]);
  });

  test('checkpoints are slow', async () => {
    const { message } = await only(
      'checkpoints-slow',
      `ticks(5).rebalance().sinkTo({ name: 'ledger', open: () => ({ write() {}, prepare: () => sleep(2500, 1) }), commit() {} });`,
      `{ checkpoints: { interval: '1s', minPause: '1s' } }`,
    );
    expect(message).toMatch(/^Checkpoint \d+ took .* preparing output in ".*ledger"\.$/);
  });

  test('checkpoints time out', async () => {
    const { severity } = await only(
      'checkpoints-failing',
      `ticks(5).rebalance().sinkTo({ name: 'ledger', open: () => ({ write() {}, prepare: () => sleep(4000, 1) }), commit() {} });`,
      `{ checkpoints: { interval: '6s', timeout: '2s' } }`,
      /timed out after 2 s waiting for ".*ledger"/,
    );
    expect(severity).toBe('error');
  });

  test('checkpoints cannot be written', async () => {
    const job = await admit(server, 'ticks(5).print();', '{ checkpoints: { interval: 500 } }');
    const { latest } = await waitFor(
      () => server.json(`/jobs/${job.jobId}/checkpoints`),
      (stats) => stats.latest?.completed,
    );
    // A folder stands where each of the next manifests would go.
    const folder = join(latest.completed.external_path.replace(/^file:(\/\/)?/, ''), '..');
    for (let ahead = 1; ahead < 200; ahead++) {
      await mkdir(join(folder, `chk-${latest.completed.id + ahead}.json`, 'x'), { recursive: true }).catch(() => {});
    }
    const { message, data } = await job.diagnosis('checkpoints-failing');
    expect(message).toMatch(/^The last \d+ checkpoints failed, so/);
    expect(data?.error).toMatch(/EISDIR|ENOTEMPTY|EEXIST/);
    await server.cancel(job.jobId);
  });

  test('a restart loop', async () => {
    const { message, remedy, data, job } = await only(
      'restart-loop',
      `ticks(20).map(() => { throw Object.assign(new Error('db-7 is down'), { code: 'ECONNREFUSED' }); }).name('lookup').print();`,
    );
    expect(message).toMatch(/^The job keeps restarting: it has failed \d+ times in .*, last in "lookup"\.$/);
    expect(remedy).toContain('down or slow');
    expect(data?.error).toBe('Error: db-7 is down');
    await server.waitForEnd(job.jobId);
    expect((await job.read()).diagnoses).toMatchObject([{ kind: 'restart-loop' }]);
  });

  test('seconds are taken for milliseconds', async () => {
    const { message } = await only(
      'timestamps-in-1970',
      `ticks(20).map((n) => ({ n, at: Math.floor(Date.now() / 1000) })).assignTimestamps((r) => r.at, { outOfOrderness: 0 })
        .window(tumbling('1s')).sum('n').print();`,
    );
    expect(message).toMatch(new RegExp(`1970-01-.* would be ${new Date().getUTCFullYear()}-`));
  });

  test.each([
    ['Date.now() + 7_200_000', 'local times read as UTC'],
    ['Date.now() * 1000', 'microseconds'],
    ['n === 3 ? Date.UTC(2099, 0) : Date.now()', 'move no watermark'],
  ])('timestamps are in the future: %s', async (time, advice) => {
    const { remedy } = await only(
      'timestamps-in-future',
      `ticks(50).assignTimestamps((n) => ${time}, { outOfOrderness: 0 }).sinkTo(discard());`,
    );
    expect(remedy).toContain(advice);
  });

  test('records are skipped', async () => {
    const { message } = await only(
      'skipped-records',
      `ticks(20).map((n) => JSON.parse(n === 2 ? '{' : '1')).name('parse').skipFailingRecords().print();`,
    );
    expect(message).toBe('1 record was skipped, at "parse".');
  });
});

describe.concurrent('a job that has ended keeps', () => {
  async function ended(body: string) {
    const { jobId, read } = await admit(server, body, '', { args: [join(dir, 'empty')] });
    await server.waitForEnd(jobId);
    return (await read()).diagnoses;
  }

  test('its late records, and the bound that would have kept them', async () => {
    const diagnoses = await ended(`env.fromCollection([1000, 9000, 2000, 3000].map((at) => ({ at })))
      .assignTimestamps((r) => r.at, { outOfOrderness: 0 }).window(tumbling('1s')).sum('at').name('total').print();`);
    expect(diagnoses).toMatchObject([
      {
        message: '2 records were dropped for coming after the watermark, at "total".',
        remedy: expect.stringContaining('up to 7s'),
        evidence: { figures: { droppedRecords: 2, disorderMs: 7000 } },
      },
    ]);
  });

  test('the restart loop that it gave up on', async () => {
    expect(
      await ended(`env.fromCollection(['{']).map((line) => JSON.parse(line)).name('parse').print();`),
    ).toMatchObject([
      {
        kind: 'restart-loop',
        remedy: expect.stringContaining('skipFailingRecords'),
        evidence: { step: 'parse', location: { line: BODY_LINE } },
        data: { record: '"{"' },
      },
    ]);
  });

  test('why it had no output', async () => {
    await mkdir(join(dir, 'empty'));
    const [noFiles, noMatch] = await Promise.all([
      ended('env.fromSource(fileSource({ path: process.argv[2], format: text() })).print();'),
      ended(`env.fromCollection([1, 2]).filter((n) => n > 2).name('large').print();`),
    ]);
    expect(noFiles).toMatchObject([{ kind: 'empty-source', message: expect.stringContaining('nothing to read') }]);
    expect(noMatch).toMatchObject([
      { message: 'The job has no output because "large" has taken 2 records and passed none on.' },
    ]);
  });
});
