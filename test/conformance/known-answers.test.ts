import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { runCli } from '../test-support/cli.ts';
import { droppedRecords, totalsBy, jsonLines } from '../test-support/job-output.ts';
import { startTestServer, type TestServer } from '../test-support/server.ts';
import { dataFile, describeWithData, readData } from './shared-data.ts';

const wordCount = join(import.meta.dirname, 'jobs/word-count.ts');
const dailyWeather = join(import.meta.dirname, 'jobs/daily-weather.ts');
const statusCodes = join(import.meta.dirname, '../../examples/status-codes.ts');

const WEATHER_ROWS = 26_115;

const total = (records: { count: number }[]) => records.reduce((sum, { count }) => sum + count, 0);

const dayOf = (airport: string, time: string) => ({ day: `${airport} ${time.slice(0, 10)}`, count: 1 });

function rowsByDay() {
  const rows = readData('weather.csv').trimEnd().split('\n').slice(1);
  return totalsBy(
    'day',
    rows.map((row) => row.split(',')).map((fields) => dayOf(fields[0], fields[14])),
  );
}

describeWithData('jobs sent to POST /jobs', () => {
  let server: TestServer;
  beforeAll(async () => void (server = await startTestServer()));
  afterAll(() => server.stop());

  describe.each([1, 2, 5])('at parallelism %i', (parallelism) => {
    async function run(file: string, args: string[]) {
      const { jobId, lines } = await server.run({ source: readFileSync(file, 'utf8'), args, parallelism });
      expect((await server.job(jobId)).vertices.map((vertex) => vertex.parallelism)).toEqual([
        parallelism,
        parallelism,
      ]);
      return lines.map((line) => JSON.parse(line));
    }

    test('count the words of alice.txt', async () => {
      const updates = await run(wordCount, ['--input', dataFile('alice.txt')]);
      const counts = new Map(updates.map(({ word, count }) => [word, count]));
      expect(updates).toHaveLength(27_341);
      expect(counts.size).toBe(2572);
      expect([...counts.values()].reduce((a, b) => a + b)).toBe(27_341);
      expect(['the', 'and', 'to'].map((word) => counts.get(word))).toEqual([1644, 872, 729]);
    });

    test('count the status codes of access.log', async () => {
      const minutes = await run(statusCodes, [dataFile('access.log')]);
      expect(totalsBy('status', minutes)).toEqual({
        200: 9126,
        304: 445,
        404: 213,
        301: 164,
        206: 45,
        500: 3,
        403: 2,
        416: 2,
      });
      expect(new Set(minutes.map(({ minute, status }) => `${minute} ${status}`)).size).toBe(minutes.length);
    });

    test('count every row of weather.csv, which is not in time order, when no bound is given', async () => {
      const days = await run(dailyWeather, ['--input', dataFile('weather.csv')]);
      const expected = rowsByDay();
      expect(total(days)).toBe(WEATHER_ROWS);
      expect(totalsBy('day', days)).toEqual(expected);
      expect(days).toHaveLength(Object.keys(expected).length);
    });
  });
});

describeWithData('a bound too small for weather.csv', () => {
  test.each([1, 2, 5])('exits with 3 and accounts for every row, at parallelism %i', async (parallelism) => {
    const args = ['--input', dataFile('weather.csv'), '--bound', '3600000'];
    const { code, stdout, stderr } = await runCli([
      'run',
      dailyWeather,
      '--parallelism',
      `${parallelism}`,
      '--',
      ...args,
    ]);
    expect(code).toBe(3);

    const days = jsonLines(stdout);
    const dropped = droppedRecords(stderr);
    const droppedDays = dropped.map(({ record }) => dayOf(record.airport, record.time));
    expect(total(days) + dropped.length).toBe(WEATHER_ROWS);
    expect(totalsBy('day', [...days, ...droppedDays])).toEqual(rowsByDay());

    const lines = readData('weather.csv').split('\n');
    const misplaced = dropped.filter(({ record, position }) => {
      const line = lines[position.line - 1];
      return !line.startsWith(record.airport) || !line.endsWith(record.time);
    });
    expect(misplaced).toEqual([]);
  });
});
