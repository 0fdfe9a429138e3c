// k-means beside scikit-learn's: the same points, first centres, rounds and number of threads.

import { execFileSync } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { formatSeconds, formatTable } from './format.ts';
import { CLUSTERS, DIMENSIONS, pointAt } from './k-means-input.ts';
import { millraceCommand } from './millrace.ts';
import { scaled } from './options.ts';
import { CACHE, ROOT } from './paths.ts';
import { type Command, runEachAfresh } from './processes.ts';
import type { Run } from './report.ts';
import { median } from './statistics.ts';
import type { Study } from './study.ts';

const ROUNDS = 20;
const TOLERANCE = 1e-6;

type KMeansRun = Run & { readonly inertia: number; readonly version?: string };

export const kMeans: Study = async (settings, folder) => {
  const { parallelism, runs } = settings;
  const size = scaled(2_000_000, settings);
  const points = new Float64Array(size * DIMENSIONS);
  for (let index = 0; index < size; index++) points.set(pointAt(index), index * DIMENSIONS);
  const file = join(folder, 'points');
  await writeFile(file, points);

  const measure = async (command: Command): Promise<KMeansRun[]> => (await runEachAfresh(command, runs)) as KMeansRun[];
  const numbers = [DIMENSIONS, CLUSTERS, ROUNDS, parallelism].map(String);
  const ours = await measure(millraceCommand('k-means', parallelism, { size, rounds: ROUNDS }));
  const theirs = await measure([preparePython(), join(import.meta.dirname, 'k-means.py'), file, ...numbers]);

  const rowOf = (name: string, all: KMeansRun[]): string[] => [
    name,
    formatSeconds(median(all.map(({ milliseconds }) => milliseconds))),
    all[0].inertia.toPrecision(10),
  ];
  const title = `k-means: ${size.toLocaleString('en')} points of ${DIMENSIONS}, k = ${CLUSTERS}, ${ROUNDS} rounds`;
  const rows = [
    rowOf('millrace, with making and storing the points', ours),
    rowOf(`scikit-learn ${theirs[0].version}, points in memory`, theirs),
  ];
  const agrees = ours.every(({ inertia }) => Math.abs(inertia / theirs[0].inertia - 1) < TOLERANCE);
  return {
    report: formatTable([title, 'Time', 'Inertia'], rows),
    fault: agrees ? undefined : "k-means: the inertia differs from scikit-learn's",
  };
};

/** With the version of scikit-learn that the tests compare with. */
function preparePython(): string {
  const folder = join(CACHE, 'python');
  const python = join(folder, 'bin', 'python');
  const versions = join(ROOT, 'test/compatibility/python/requirements.txt');
  execFileSync('python3', ['-m', 'venv', folder]);
  execFileSync(python, ['-m', 'pip', 'install', '--quiet', '--no-compile', '--constraint', versions, 'scikit-learn']);
  return python;
}
