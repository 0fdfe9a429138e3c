// Peak memory over input ten times the budget, beside that of a job that only sends the same records on.

import { formatMebibytes, formatSeconds, formatTable } from './format.ts';
import { mix } from './jobs/hash.ts';
import { keyAt } from './jobs/spilling-input.ts';
import { millraceCommand } from './millrace.ts';
import { scaled } from './options.ts';
import { collectRuns } from './processes.ts';
import type { Output } from './report.ts';
import { findWrongOutput, type Study } from './study.ts';

const BUDGET = 128 * 2 ** 20;
const RECORD_BYTES = 100;
/** With less, the engine's own memory varies by more than the budget. */
const LEAST_JUDGED_BUDGET = 64 * 2 ** 20;

export const spilling: Study = async (settings) => {
  const budget = scaled(BUDGET, settings);
  const size = Math.ceil((10 * budget) / RECORD_BYTES);
  const rows: string[][] = [];
  const faults: (string | undefined)[] = [];
  let baseline: number | undefined;
  for (const [operation, expected] of Object.entries(expectedOutputs(size))) {
    const [run] = await collectRuns(millraceCommand('spilling', settings.parallelism, { size, budget, operation }), 1);
    const added = run.peakBytes! - (baseline ??= run.peakBytes!);
    rows.push([operation, formatSeconds(run.milliseconds), formatMebibytes(run.peakBytes!), formatMebibytes(added)]);
    faults.push(findWrongOutput(operation, [run], expected));
    if (added > budget && budget >= LEAST_JUDGED_BUDGET) faults.push(`${operation} took more than its budget`);
  }
  const title = `${size.toLocaleString('en')} records of ${RECORD_BYTES} bytes, budget ${formatMebibytes(budget)}`;
  return {
    report: formatTable([title, 'Time', 'Peak memory', 'Beyond the exchange alone'], rows),
    fault: faults.filter(Boolean).join('\n') || undefined,
  };
};

function expectedOutputs(size: number): Record<string, Output> {
  const each = { records: size, checksum: 0 };
  const sorted = { records: size, checksum: 0 };
  const grouped = { records: 1, checksum: 0 };
  const hotCount = Math.ceil(size / 3);
  let hotSum = 0;
  for (let index = 0; index < size; index++) {
    const key = keyAt(index);
    each.checksum = (each.checksum + mix(key, index)) | 0;
    sorted.checksum = (sorted.checksum + mix(key === 0 ? index / 3 : hotCount + grouped.records - 1, key)) | 0;
    if (key === 0) hotSum = (hotSum + index) | 0;
    else [grouped.records, grouped.checksum] = [grouped.records + 1, (grouped.checksum + mix(key, index)) | 0];
  }
  grouped.checksum = (grouped.checksum + mix(0, hotSum)) | 0;
  return { exchange: each, sort: sorted, group: grouped, reduce: grouped, join: each };
}
