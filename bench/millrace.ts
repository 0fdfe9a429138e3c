import { existsSync } from 'node:fs';
import { join } from 'node:path';
import manifest from '../package.json' with { type: 'json' };
import type { Engine } from './comparison.ts';
import { ROOT } from './paths.ts';
import { runEachAfresh, toArguments, type Command, type Parameters } from './processes.ts';
import { type Run, timedRuns } from './report.ts';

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
    async measure({ name, job = name, check, wholeProcess, isCheckpointed }, parameters, settings) {
      const runs: Run[] = [];
      const untimed = check ? 1 : 0;
      for (let run = 0; run < untimed + settings.runs; run++) {
        const options = isCheckpointed ? eachSecond(join(String(parameters.folder), `millrace-${run}`)) : {};
        const command = millraceCommand(
          run < untimed ? `${job}-check` : job,
          settings.parallelism,
          { ...parameters, run },
          options,
        );
        runs.push(...(await runEachAfresh(command, 1, { wholeProcess })));
      }
      return [{ job, runs: timedRuns(runs, untimed, check !== undefined) }];
    },
  };
}

/** The options for a checkpoint each second. */
export function eachSecond(folder: string): Parameters {
  return { 'checkpoint-dir': folder, 'checkpoint-interval': '1s' };
}
