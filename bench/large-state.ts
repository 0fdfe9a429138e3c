// State far beyond the heap: the disk backend, with checkpoints at their default interval.

import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { formatMebibytes, formatSeconds, formatTable } from './format.ts';
import { draw, mix } from './jobs/hash.ts';
import { millraceCommand } from './millrace.ts';
import { scaled } from './options.ts';
import { collectRuns } from './processes.ts';
import { describeOutput, type Output } from './report.ts';
import { findWrongOutput, type Study } from './study.ts';

const KEYS = 50_000_000;
/** Records for keys that have come before, which show that their state was kept. */
const REVISITS_PER_KEY = 0.1;
const HEAP_MEBIBYTES = 512;
const HEADER = ['Disk backend', 'Time', 'Peak anonymous memory', 'Peak disk use', 'Checkpoints', 'Output'];

export const largeState: Study = async (settings, folder) => {
  const keys = scaled(KEYS, settings);
  const size = Math.round(keys * (1 + REVISITS_PER_KEY));
  const options = { 'checkpoint-dir': folder, 'state-backend': 'disk' };
  const command = millraceCommand('large-state', settings.parallelism, { keys, size }, options);
  const env = { ...process.env, NODE_OPTIONS: `--max-old-space-size=${HEAP_MEBIBYTES}` };
  let peakDisk = 0;
  const sampler = setInterval(() => (peakDisk = Math.max(peakDisk, bytesIn(folder))), 500);
  const [run] = await collectRuns(command, 1, { env }).finally(() => clearInterval(sampler));

  const title = `${keys.toLocaleString('en')} keys, heap of ${HEAP_MEBIBYTES} MiB`;
  const memory = run.peakBytes ? formatMebibytes(run.peakBytes) : 'only on Linux';
  const figures = [formatSeconds(run.milliseconds), memory, formatMebibytes(peakDisk), String(run.checkpoints)];
  return {
    report: formatTable(HEADER, [[title, ...figures, describeOutput(run)]]),
    fault: findWrongOutput(title, [run], expectedOutput(keys, size)),
  };
};

/** By blocks, since LMDB's file has holes. It holds both the checkpoints and the backend's files. */
function bytesIn(folder: string): number {
  try {
    const names = readdirSync(folder, { recursive: true, encoding: 'utf8' });
    return names.reduce(
      (sum, name) => sum + 512 * (statSync(join(folder, name), { throwIfNoEntry: false })?.blocks ?? 0),
      0,
    );
  } catch {
    // The job removed a folder meanwhile.
    return 0;
  }
}

function expectedOutput(keys: number, size: number): Output {
  const counts = new Uint8Array(keys).fill(1);
  for (let index = keys; index < size; index++) counts[draw(1, index, keys)]++;
  const checksum = counts.reduce((sum, count, key) => (sum + mix(mix(0, key), count) - mix(mix(0, key), 0)) | 0, 0);
  return { records: size, checksum };
}
