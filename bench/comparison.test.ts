import { expect, test } from 'vitest';
import { formatComparisons } from './comparison-table.ts';
import { findDisagreement } from './comparison.ts';
import { readRuns } from './report.ts';

const output = { records: 5, checksum: 7 };
const measurement = (job, times, result = output) => ({
  job,
  runs: times.map((milliseconds) => ({ ...result, milliseconds })),
});
const comparison = (millrace, Flink, workload = {}) => ({
  workload: { name: 'sums', flinkJobs: [], size: 1e6, ...workload },
  size: 1e6,
  results: { millrace, Flink },
});

test('a run adds up its subtasks as 32-bit integers, and the next starts from nothing', async () => {
  const lines = [
    '[warning][cds] not a report',
    '{"records":2,"checksum":2147483647}',
    '{"records":3,"checksum":1}',
    '{"milliseconds":10}',
    '{"records":1,"checksum":4}',
    '{"milliseconds":20}',
  ];
  const runs = [];
  for await (const run of readRuns(lines)) runs.push(run);
  expect(runs).toEqual([
    { records: 5, checksum: -2147483648, milliseconds: 10 },
    { records: 1, checksum: 4, milliseconds: 20 },
  ]);
});

test("the ratio sets millrace's median against that of Flink's best job", () => {
  const flink = [measurement('Plain', [900, 900, 900]), measurement('Tuned', [100, 400, 5000])];
  const text = formatComparisons([comparison([measurement('sums', [300, 50, 200])], flink)]);
  expect(text).toMatch(/0\.20 s +\| 5\.0M +\| 0\.40 s +\| 2\.5M +\| 2\.00x/);
  expect(text).toContain('Plain 0.90 s (4.50x), Tuned 0.40 s (2.00x)');
});

test('the geometric mean leaves start-up out', () => {
  const against = (time, workload?) => comparison([measurement('a', [1])], [measurement('A', [time])], workload);
  const text = formatComparisons([against(2), against(8), against(100, { wholeProcess: true })]);
  expect(text).toContain('throughput ratios: 4.00x');
});

test.each([{ records: 6 }, { checksum: 8 }])('one job whose output has %o spoils the workload', (change) => {
  const flink = [measurement('Fast', [1]), measurement('Slow', [9], { ...output, ...change })];
  const spoiled = comparison([measurement('sums', [1])], flink);
  expect(findDisagreement(spoiled)).toMatch(/results of sums differ.*Flink \(Slow\)/s);
  expect(formatComparisons([spoiled])).toMatch(/\| - +\| WRONG/);
});

test('engines that both give nothing do not count as agreeing', () => {
  const empty = [measurement('sums', [1], { records: 0, checksum: 0 })];
  expect(findDisagreement(comparison(empty, empty))).toBe('sums gave no output');
});
