import { scaled, type Settings } from './options.ts';
import type { Parameters } from './processes.ts';
import { describeOutput, type Run } from './report.ts';
import { inScratchFolder } from './study.ts';
import type { Fixture, Workload } from './workloads.ts';

/** The runs of one way to write a workload. */
export interface Measurement {
  readonly job: string;
  readonly runs: readonly Run[];
}

export interface Engine {
  readonly name: 'millrace' | 'Flink';
  readonly versions: string;
  measure(workload: Workload, parameters: Parameters, settings: Settings): Promise<Measurement[]>;
}

export interface Comparison {
  readonly workload: Workload;
  readonly size: number;
  readonly results: Partial<Record<Engine['name'], readonly Measurement[]>>;
}

export async function compare(workload: Workload, engines: readonly Engine[], settings: Settings): Promise<Comparison> {
  const size = workload.wholeProcess ? workload.size : scaled(workload.size, settings);
  const results: Comparison['results'] = {};
  await inScratchFolder(async (folder) => {
    const fixture = await workload.prepare?.(size, settings, folder);
    const parameters = { size, subtasks: settings.parallelism, folder, ...fixture?.parameters };
    try {
      for (const engine of engines) {
        console.error(`Running ${workload.name} on ${engine.name}`);
        const measurements = await engine.measure(workload, parameters, settings);
        if (measurements.length === 0) continue;
        results[engine.name] = await Promise.all(measurements.map((each) => withOutput(each, fixture)));
      }
    } finally {
      await fixture?.close?.();
    }
  });
  return { workload, size, results };
}

async function withOutput({ job, runs }: Measurement, fixture: Fixture | undefined): Promise<Measurement> {
  return { job, runs: await Promise.all(runs.map(async (run) => ({ ...run, ...(await fixture?.outputOf?.(run)) }))) };
}

/** Says what is wrong, unless every run on every engine gave the same output, and some. */
export function findDisagreement({ workload, results }: Comparison): string | undefined {
  if (workload.check === 'never') return undefined;
  const outputs = Object.entries(results).flatMap(([engine, measurements]) =>
    measurements.flatMap(({ job, runs }) => runs.map((run) => ({ from: `${engine} (${job})`, run }))),
  );
  if (outputs.every(({ run }) => run.records === 0)) return `${workload.name} gave no output`;
  if (new Set(outputs.map(({ run }) => describeOutput(run))).size === 1) return undefined;
  const lines = new Set(outputs.map(({ from, run }) => `  ${from}: ${describeOutput(run)}`));
  return [`The results of ${workload.name} differ:`, ...lines].join('\n');
}
