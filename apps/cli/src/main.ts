#!/usr/bin/env node
// Each command's module loads only when it is chosen: `run` must not pay for the server's start-up.

import { Command, Option } from 'commander';
import { UsageError } from '@millrace/core';
import { version } from '../../../package.json';
import type { RunOptions } from './commands/run.ts';
import type { StartOptions } from './commands/start.ts';
import type { SubmitOptions } from './commands/submit.ts';
import { addControlCommands } from './control-commands.ts';
import { exitCodes } from './exit-codes.ts';
import {
  absolutePath,
  dataDirOption,
  jobOptions,
  nameOption,
  portOption,
  serverOption,
  slotsOption,
} from './options.ts';

const program = new Command('millrace')
  .description('Stateful, event-time stream processing for TypeScript')
  .version(version)
  .showHelpAfterError('Add --help for usage.')
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? exitCodes.ok : exitCodes.badUsage));

function jobCommand(name: string): Command {
  const command = program
    .command(name)
    .usage('<job> [options] [-- args]')
    .argument('<job>', 'a TypeScript or JavaScript file')
    .argument('[args...]', "the job's own arguments, after --")
    .showHelpAfterError("Add --help for usage. The job's own arguments go after --.");
  for (const option of jobOptions) command.addOption(option);
  return command;
}

jobCommand('run')
  .description('run a job here, with no server')
  .option('--checkpoint-dir <dir>', 'keep checkpoints here, and resume from the latest', absolutePath)
  .addOption(new Option('--ui', 'show the job in the dashboard while it runs').conflicts('dryRun'))
  .addOption(portOption().implies({ ui: true }).conflicts('dryRun'))
  .action(async (file: string, args: string[], options: RunOptions) => {
    const { run } = await import('./commands/run.ts');
    process.exitCode = await run(file, args, options);
  });

program
  .command('start')
  .description('start the server, with its REST API and dashboard')
  .addOption(portOption())
  .addOption(dataDirOption)
  .addOption(slotsOption)
  .option('--demo', 'run a demonstration job')
  .option('--detach', 'run in the background, until `millrace shutdown`')
  .action(async (options: StartOptions) => {
    const { start } = await import('./commands/start.ts');
    await start(options);
  });

jobCommand('submit')
  .description('bundle a job with its imports and hand it to a server')
  .addOption(serverOption)
  .addOption(nameOption)
  .action(async (file: string, args: string[], options: SubmitOptions) => {
    const { submit } = await import('./commands/submit.ts');
    process.exitCode = await submit(file, args, options);
  });

addControlCommands(program);

program
  .command('shutdown')
  .description('stop a server; its next start resumes its jobs')
  .addOption(serverOption)
  .action(async ({ server }: { server: string }) => {
    const { shutdown } = await import('./commands/shutdown.ts');
    await shutdown(server);
  });

try {
  await program.parseAsync();
} catch (error) {
  // A failed system call explains itself. Anything else is a fault of ours, and its stack helps to report it.
  const isExplained = error instanceof UsageError || (error instanceof Error && 'syscall' in error);
  console.error(isExplained ? error.message : error);
  process.exitCode = exitCodes.failed;
}
