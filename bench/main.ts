import { arch, availableParallelism, cpus, totalmem, type } from 'node:os';
import { changeCapture } from './change-capture.ts';
import { checkpointCost } from './checkpoint-cost.ts';
import { formatComparisons } from './comparison-table.ts';
import { compare, findDisagreement, type Comparison, type Engine } from './comparison.ts';
import { firstRecord } from './control-plane/first-record.ts';
import { load } from './control-plane/load.ts';
import { rounds } from './control-plane/rounds.ts';
import { dashboardMemory } from './dashboard/memory.ts';
import { dashboardScale } from './dashboard/scale.ts';
import { databaseStudy } from './databases.ts';
import { prepareFlink } from './flink.ts';
import { growth } from './growth.ts';
import { kMeans } from './k-means.ts';
import { largeState } from './large-state.ts';
import { prepareMillrace } from './millrace.ts';
import { besideJava, besidePyFlink } from './on-cluster.ts';
import { parseOptions, type Settings } from './options.ts';
import { pageRank } from './page-rank.ts';
import { recovery } from './recovery.ts';
import { spilling } from './spilling.ts';
import { formatStresses, STRESSES, type StressResult } from './stresses.ts';
import { inScratchFolder, type Study } from './study.ts';
import { WORKLOADS } from './workloads.ts';

// A proxy's certificates cost each Node process tens of milliseconds at its start, and nothing here uses them.
delete process.env.NODE_EXTRA_CA_CERTS;

/** These take many minutes, and gigabytes of disk, a browser, a database server or a cluster. */
const ONLY_IF_NAMED = ['large-state', 'dashboard', 'databases', 'cluster'];
/** A name such as `control-plane` chooses all its parts, such as `control-plane:load`. */
const STUDIES: Readonly<Record<string, Study>> = {
  checkpoints: checkpointCost,
  recovery,
  growth,
  'page-rank': pageRank,
  'k-means': kMeans,
  spilling,
  'change-capture': changeCapture,
  'control-plane:load': load,
  'control-plane:submit': firstRecord,
  'control-plane:rounds': rounds,
  'databases:postgres': databaseStudy('postgres'),
  'databases:mysql': databaseStudy('mysql'),
  'cluster:java': besideJava,
  'cluster:pyflink': besidePyFlink,
  'large-state': largeState,
  'dashboard:scale': dashboardScale,
  'dashboard:memory': dashboardMemory,
};

/** Progress goes to standard error, and the report, in Markdown, to standard output. */
async function main(): Promise<void> {
  const onBoth = [...WORKLOADS.map(({ name }) => name), 'checkpoints', 'recovery', 'control-plane:submit'];
  const names = [
    ...new Set([
      ...onBoth,
      ...Object.keys(STRESSES),
      'sql',
      'nexmark',
      'control-plane',
      'dashboard',
      'databases',
      'cluster',
      ...Object.keys(STUDIES),
    ]),
  ];
  const { chosen, settings } = parseOptions(names, ONLY_IF_NAMED);
  const isRun = (name: string): boolean =>
    (chosen.includes(name) || chosen.includes(name.split(':')[0])) &&
    (settings.only !== 'flink' || onBoth.includes(name));
  if (!names.some(isRun)) throw new Error(`Only millrace runs ${chosen.join(', ')}`);
  const workloads = WORKLOADS.filter(({ name }) => isRun(name));
  const stresses = Object.entries(STRESSES).filter(([name]) => isRun(name));

  const millrace = settings.only === 'flink' ? undefined : prepareMillrace();
  const flink = settings.only !== 'millrace' && onBoth.some(isRun) ? prepareFlink() : undefined;
  const engines = [millrace ?? [], flink ?? []].flat();
  console.log(describeSetting(engines, settings));

  const comparisons: Comparison[] = [];
  for (const workload of workloads) comparisons.push(await compare(workload, engines, settings));
  if (comparisons.length > 0) console.log(`\n${formatComparisons(comparisons)}`);

  const results: StressResult[] = [];
  for (const [name, run] of stresses) {
    console.error(`Running ${name} on millrace`);
    results.push(await run(settings));
  }
  if (results.length > 0) console.log(`\n${formatStresses(results)}`);

  const faults = [...comparisons.map(findDisagreement), ...results.map(({ fault }) => fault)];
  for (const [name, study] of Object.entries(STUDIES).filter(([name]) => isRun(name))) {
    console.error(`Running ${name}`);
    const { report, fault } = await inScratchFolder((folder) => study(settings, folder, flink));
    console.log(`\n${report}`);
    faults.push(fault);
  }
  if (faults.some(Boolean)) throw new Error(faults.filter(Boolean).join('\n'));
}

function describeSetting(engines: readonly Engine[], { parallelism, scale, runs }: Settings): string {
  const memory = Math.round(totalmem() / 2 ** 30);
  return [
    `${availableParallelism()} cores of ${cpus()[0].model}, ${memory} GiB, ${type()} ${arch()}`,
    ...engines.map(({ versions }) => versions),
    `Parallelism ${parallelism}, scale ${scale}, median of ${runs}`,
  ]
    .map((line) => `- ${line}`)
    .join('\n');
}

await main().catch((error: Error) => {
  console.error(`\n${error.message}`);
  process.exitCode = 1;
});
