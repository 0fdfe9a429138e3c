import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runCli, tempFolder } from '../test/test-support/cli.ts';
import { droppedRecords, jsonLines } from '../test/test-support/job-output.ts';

const example = join(import.meta.dirname, 'status-codes.ts');

const log = [
  '192.0.2.1 - - [17/May/2015:10:05:03 +0000] "GET / HTTP/1.1" 200 512 "-" "curl"',
  '192.0.2.1 - - [17/May/2015:10:06:58 +0000] "GET /\\" 500 \\" HTTP/1.1" 404 -',
  '192.0.2.2 - ann [17/May/2015:10:05:59 +0000] "GET / HTTP/1.1" 200 512 "-" "cut sho',
  'not a request',
  '192.0.2.3 - - [17/May/2015:15:36:00 +0530] "GET / HTTP/1.1" 404 0',
  '192.0.2.3 - - [17/May/2015:03:06:30 -0700] "GET / HTTP/1.1" 200 0',
  '192.0.2.4 - - [17/Mai/2015:10:05:03 +0000] "GET / HTTP/1.1" 200 0',
];

test.each([1, 3])('counts by minute in UTC and skips what it cannot parse, at parallelism %i', async (parallelism) => {
  const cwd = tempFolder({ 'access.log': log.join('\n') });
  const { code, stdout, stderr } = await runCli(
    ['run', example, '--parallelism', String(parallelism), '--', 'access.log'],
    { cwd, env: { TZ: 'Asia/Tokyo' } },
  );

  expect(code).toBe(0);
  expect(jsonLines(stdout).sort((a, b) => a.minute.localeCompare(b.minute) || a.status - b.status)).toEqual([
    { minute: '2015-05-17T10:05:00.000Z', status: 200, count: 2 },
    { minute: '2015-05-17T10:06:00.000Z', status: 200, count: 1 },
    { minute: '2015-05-17T10:06:00.000Z', status: 404, count: 2 },
  ]);
  expect(droppedRecords(stderr)).toMatchObject(
    [4, 7].map((line) => ({
      reason: 'skipped',
      record: log[line - 1],
      position: { file: join(cwd, 'access.log'), line },
    })),
  );
});

test('says how to name the log when none is given', async () => {
  const { code, stderr } = await runCli(['run', example]);
  expect(code).toBe(1);
  expect(stderr).toContain('Name the access log');
});
