import { arch, availableParallelism, cpus, totalmem, type } from 'node:os';
import { formatComparisons } from './comparison-table.ts';
import { compare, findDisagreement, type Comparison, type Engine } from './comparison.ts';
import { prepareFlink } from './flink.ts';
import { prepareMillrace } from './millrace.ts';
import { parseOptions, type Settings } from './options.ts';
import { formatStresses, STRESSES, type StressResult } from './stresses.ts';
import { WORKLOADS } from './workloads.ts';

/** Progress goes to standard error, and the report, in Markdown, to standard output. */
async function main(): Promise<void> {
  const { chosen, settings } = parseOptions([...WORKLOADS.map(({ name }) => name), ...Object.keys(STRESSES)]);
  const workloads = WORKLOADS.filter(({ name }) => chosen.includes(name));
  const stresses = Object.entries(STRESSES).filter(([name]) => chosen.includes(name) && settings.only !== 'flink');
  if (workloads.length + stresses.length === 0) throw new Error(`Only millrace runs ${chosen.join(', ')}`);

  const engines: Engine[] = [];
  if (settings.only !== 'flink') engines.push(prepareMillrace());
  if (settings.only !== 'millrace' && workloads.length > 0) engines.push(prepareFlink());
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

  const faults = [...comparisons.map(findDisagreement), ...results.map(({ fault }) => fault)].filter(Boolean);
  if (faults.length > 0) throw new Error(faults.join('\n'));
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
