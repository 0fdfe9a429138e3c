import { resolve } from 'node:path';
import type { Command } from 'commander';
import { npm } from '../init/npm.ts';
import { writeProject } from '../init/project.ts';
import { action, type Result, say } from '../output/result.ts';

export function addInitCommand(program: Command): void {
  program
    .command('init')
    .description('make a project with a job, a test and sample data')
    .argument('[folder]', 'a new folder, or one that has no code yet', '.')
    .option('--no-install', 'leave `npm install` to you')
    .action(action(init));
}

async function init(given: string, { install }: { readonly install: boolean }): Promise<Result> {
  const folder = resolve(given);
  await writeProject(folder);
  if (install) {
    say('The project is written. Running npm install');
    await npm(['install', '--include=dev'], folder);
  }
  const steps = [...(install ? [] : ['npm install']), 'npm start   # runs job.ts', 'npm test'];
  return { json: { folder }, note: [`Next, in ${folder}:`, ...steps].join('\n  ') };
}
