// What must not grow, and how that is judged.

import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import type { JobProcessUsage } from '../../packages/protocol/src/client.ts';
import type { Footprint } from '../control-plane/server.ts';
import { joinFaults } from '../control-plane/targets.ts';
import { formatTable } from '../format.ts';
import { median } from '../statistics.ts';
import type { Findings } from '../study.ts';

const MIB = 2 ** 20;

/** By how much each may rise. Over an hour the server's histories of metrics and versions are still filling. */
const ALLOWED = {
  "The server's heap and buffers, MiB": 4,
  "The server's resident memory, MiB": 32,
  "The server's open files": 4,
  "The server's child processes": 1,
  // Garbage alone moves it by some 25.
  "The steady job's memory, MiB": 32,
  "The steady job's open files": 2,
  'Disk, MiB': 16,
};

export type Reading = Record<keyof typeof ALLOWED, number>;

export function readGauges(server: Footprint, steady: JobProcessUsage, folder: string): Reading {
  return {
    "The server's heap and buffers, MiB": server.keptBytes / MIB,
    "The server's resident memory, MiB": server.residentBytes / MIB,
    "The server's open files": server.openFiles,
    "The server's child processes": server.processes,
    "The steady job's memory, MiB": steady.memoryBytes / MIB,
    "The steady job's open files": readdirSync(`/proc/${steady.pid}/fd`).length,
    // It complains of files that go while it counts, and still gives the total.
    'Disk, MiB': parseInt(spawnSync('du', ['-sk', folder], { encoding: 'utf8' }).stdout) / 1024,
  };
}

/** The first third is for warming up. The last is compared with the second, by their medians. */
export function judge(readings: readonly Reading[]): Findings {
  const third = Math.floor(readings.length / 3);
  if (third === 0) return { report: '', fault: 'The run was too short to tell whether anything grows' };
  const parts = [readings.slice(0, third), readings.slice(third, -third), readings.slice(-third)];
  const gauges = (Object.keys(ALLOWED) as (keyof Reading)[]).map((name) => ({
    name,
    medians: parts.map((part) => median(part.map((reading) => reading[name]))),
  }));
  return {
    report: formatTable(
      [`Medians of ${readings.length} readings`, 'First third', 'Second', 'Last', 'May rise by'],
      gauges.map(({ name, medians }) => [name, ...medians.map((value) => value.toFixed(1)), String(ALLOWED[name])]),
    ),
    fault: joinFaults(
      gauges.map(({ name, medians: [, second, last] }) => !(last - second <= ALLOWED[name]) && `Not flat: ${name}`),
    ),
  };
}
