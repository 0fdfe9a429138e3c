import { existsSync } from 'node:fs';
import { join } from 'node:path';
import manifest from '../package.json' with { type: 'json' };
import type { Engine, Measurement } from './comparison.ts';
import type { Settings } from './options.ts';
import { ROOT } from './paths.ts';
import { runEachAfresh, toArguments, type Command, type Parameters } from './processes.ts';
import { type Run, timedRuns } from './report.ts';
import type { Workload } from './workloads.ts';

export const CLI = join(ROOT, manifest.bin.millrace);

export function jobFile(job: string): string {
  return join(import.meta.dirname, 'jobs', `${job}.ts`);
}

/** `options` are those of `millrace run`. */
export function millraceCommand(
  job: string,
  parallelism: number,
  parameters: Parameters,
  options: Parameters = {},
): Command {
  return [
    process.execPath,
    CLI,
    'run',
    jobFile(job),
    ...toArguments({ parallelism, ...options }),
    '--',
    ...toArguments(parameters),
  ];
}

export function prepareMillrace(): Engine {
  if (!existsSync(CLI)) throw new Error(`${CLI} is missing: run "npm run build" first`);
  return {
    name: 'millrace',
    versions: `millrace ${manifest.version} on Node ${process.versions.node}`,
    async measure(workload, parameters, settings) {
      const { name, job = name, modes } = workload;
      if (!modes) return [{ job, runs: await runAll(workload, parameters, settings) }];
      const measurements: Measurement[] = [];
      for (const mode of modes) {
        measurements.push({ job: mode, runs: await runAll(workload, { ...parameters, mode }, settings) });
      }
      return measurements;
    },
  };
}

async function runAll(workload: Workload, parameters: Parameters, settings: Settings): Promise<readonly Run[]> {
  const { name, job = name, check, wholeProcess, isCheckpointed } = workload;
  const runs: Run[] = [];
  const untimed = check ? 1 : 0;
  for (let run = 0; run < untimed + settings.runs; run++) {
    const options = isCheckpointed ? eachSecond(join(String(parameters.folder), `millrace-${run}`)) : {};
    const file = run < untimed ? `${job}-check` : job;
    const command = millraceCommand(file, settings.parallelism, { ...parameters, run }, options);
    runs.push(...(await runEachAfresh(command, 1, { wholeProcess })));
  }
  return timedRuns(runs, untimed, check !== undefined);
}

/** The options for a checkpoint each second. */
export function eachSecond(folder: string): Parameters {
  return { 'checkpoint-dir': folder, 'checkpoint-interval': '1s' };
}
