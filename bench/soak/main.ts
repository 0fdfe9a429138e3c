// `npm run soak`

import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { Command } from 'commander';
import { seededRandom } from '../../test/chaos/test-support/random.ts';
import { startServer } from '../control-plane/server.ts';
import { formatTable } from '../format.ts';
import { positiveInteger, positiveNumber } from '../options.ts';
import { CACHE } from '../paths.ts';
import { judge, type Reading } from './gauges.ts';
import { DISTURBED } from './jobs.ts';
import { Soak } from './soak.ts';

const DISTURBANCES = (['kill', 'rescale', 'upgrade'] as const).flatMap((kind) =>
  DISTURBED.map((job) => ({ kind, job })),
);

const { minutes, rate, seed } = new Command('npm run soak --')
  .description(
    'Kills, rescales and upgrades jobs under load. Their output must be exact, and nothing may grow. Linux only.',
  )
  .option('--minutes <count>', 'how long it goes on', positiveNumber, 60)
  .option('--rate <count>', 'records a second, for each of five jobs', positiveInteger, 20_000)
  .option('--seed <number>', 'chooses the order of the disturbances', positiveInteger, 1)
  .parse()
  .opts<{ minutes: number; rate: number; seed: number }>();

await mkdir(CACHE, { recursive: true });
const folder = await mkdtemp(join(CACHE, 'soak-'));
// So that the jobs' temporary files count.
process.env.TMPDIR = folder;
console.error(`Working in ${folder}, which is kept if anything is wrong`);

const soak = new Soak(await startServer(folder, {}), folder, rate);
const readings: Reading[] = [];
const counts = { kill: 0, rescale: 0, upgrade: 0 };
try {
  await soak.submitAll();
  // A new server would hide a leak, so it is killed only before the readings and after them.
  await soak.killServer();
  const random = seededRandom(seed);
  const end = Date.now() + minutes * 60_000;
  for (let due: typeof DISTURBANCES = []; Date.now() < end;) {
    if (due.length === 0) due = random.shuffled(DISTURBANCES);
    const { kind, job } = due.pop()!;
    console.error(`${new Date().toISOString()} ${kind} ${job.name}`);
    await soak[kind](job);
    counts[kind]++;
    readings.push(await soak.measure());
  }
  await soak.killServer();
  const results = Array.from(await soak.finish(), ([name, count]) => [name, count.toLocaleString('en')]);
  console.log(
    `${counts.kill} kills of a job, 2 of the server, ${counts.rescale} rescales, ${counts.upgrade} upgrades\n`,
  );
  console.log(`${formatTable(['Job', 'Results, each right and there once'], results)}\n`);
} finally {
  await soak.close();
}

const { report, fault } = judge(readings);
console.log(report);
if (fault) {
  console.error(fault);
  process.exitCode = 1;
} else await rm(folder, { recursive: true });
