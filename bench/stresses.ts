import { formatMebibytes, formatSeconds, formatTable } from './format.ts';
import { hashText, mix } from './jobs/hash.ts';
import { millraceCommand } from './millrace.ts';
import { scaled, type Settings } from './options.ts';
import { collectRuns, runEachAfresh, type Command } from './processes.ts';
import type { Output, Run } from './report.ts';
import { median } from './statistics.ts';
import { findWrongOutput } from './study.ts';

/** The garbage collector sizes its spaces as it goes, so even flat memory moves a little. */
const TOLERATED_GROWTH = 1.2;

export interface StressResult {
  readonly rows: readonly (readonly string[])[];
  readonly fault?: string;
}

/** Hard cases for memory and flow control, on millrace alone. */
export const STRESSES: Readonly<Record<string, (settings: Settings) => Promise<StressResult>>> = {
  'slow-sink': slowSink,
  expansion,
  'large-record': largeRecord,
};

export function formatStresses(results: readonly StressResult[]): string {
  return formatTable(
    ['millrace alone', 'Time', 'Peak memory'],
    results.flatMap(({ rows }) => rows),
  );
}

async function slowSink({ scale, parallelism }: Settings): Promise<StressResult> {
  const early = Math.max(2000, 5000 * scale);
  const command = millraceCommand('slow-sink', parallelism, { early, late: early * 5 });
  const [first, last] = await collectRuns(command, 2, { endless: true });
  const rows = [toRow('endless source, slow sink: early', [first]), toRow('endless source, slow sink: late', [last])];
  const flat = peakOf([last]) <= peakOf([first]) * TOLERATED_GROWTH;
  return { rows, fault: flat ? undefined : 'Memory grew behind a slow sink' };
}

function expansion(settings: Settings): Promise<StressResult> {
  const size = scaled(10_000_000, settings);
  const keys = 1000;
  let checksum = 0;
  for (let index = 0; index < size; index++)
    checksum = (checksum + mix(index % keys, Math.floor(index / keys) + 1)) | 0;
  const command = millraceCommand('expansion', settings.parallelism, { size, keys });
  return runChecked(`one record into ${size.toLocaleString('en')}`, command, { records: size, checksum }, settings);
}

function largeRecord(settings: Settings): Promise<StressResult> {
  const size = scaled(50_000_000, settings);
  // The length is a prime, so that pieces which cross in the wrong order give another text.
  const pattern = 'abcdefghijklmnopqrstuvw';
  const expected = { records: 1, checksum: hashText(''.padEnd(size, pattern)) };
  const command = millraceCommand('large-record', settings.parallelism, { size, pattern });
  return runChecked(`one record of ${size / 1e6} MB`, command, expected, settings);
}

async function runChecked(
  title: string,
  command: Command,
  expected: Output,
  settings: Settings,
): Promise<StressResult> {
  const runs = await runEachAfresh(command, settings.runs);
  return { rows: [toRow(title, runs)], fault: findWrongOutput(title, runs, expected) };
}

function toRow(title: string, runs: readonly Run[]): string[] {
  return [title, formatSeconds(median(runs.map((run) => run.milliseconds))), formatMebibytes(peakOf(runs))];
}

function peakOf(runs: readonly Run[]): number {
  return Math.max(...runs.map((run) => run.peakBytes ?? NaN));
}
