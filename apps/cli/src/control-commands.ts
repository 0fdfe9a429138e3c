import type { Command } from 'commander';
import type * as Control from './commands/control.ts';
import { absolutePath, serverOption } from './options.ts';

const jobHelp = "the job's id, the start of its id, or its name";
const folderHelp = "where the savepoint goes (default: savepoints/ in the server's data folder)";

const load = (): Promise<typeof Control> => import('./commands/control.ts');

/** Declares the commands that act on a server's jobs. */
export function addControlCommands(program: Command): void {
  const command = (name: string, description: string): Command =>
    program.command(name).description(description).addOption(serverOption);

  command('list', "list a server's jobs").action(async (options: Control.ServerOptions) =>
    (await load()).list(options),
  );

  command('checkpoint', 'take a checkpoint now, and print its number')
    .argument('<job>', jobHelp)
    .action(async (job: string, options: Control.ServerOptions) => (await load()).checkpoint(job, options));

  command('savepoint', 'take a savepoint and print its path, or delete one')
    .usage('<job> [dir] [options] | --dispose <path> [options]')
    .argument('[job]', jobHelp)
    .argument('[dir]', folderHelp, absolutePath)
    .option('--dispose <path>', 'delete this savepoint', absolutePath)
    .action(savepoint);

  command('stop', 'stop a job with a savepoint, and print its path')
    .argument('<job>', jobHelp)
    .option('--drain', 'first fire all windows and event-time timers, for a job that will not go on')
    .option('--savepoint-dir <dir>', folderHelp, absolutePath)
    .action(async (job: string, options: Control.StopOptions) => (await load()).stop(job, options));

  command('cancel', 'cancel a job')
    .argument('<job>', jobHelp)
    .option('--with-savepoint [dir]', 'first take a savepoint, and print its path', absolutePath)
    .action(async (job: string, options: Control.CancelOptions) => (await load()).cancel(job, options));
}

async function savepoint(
  job: string | undefined,
  dir: string | undefined,
  options: Control.ServerOptions & { readonly dispose?: string },
  command: Command,
): Promise<void> {
  if (job !== undefined && options.dispose === undefined) return (await load()).savepoint(job, dir, options);
  if (job === undefined && options.dispose !== undefined)
    return (await load()).disposeSavepoint(options.dispose, options);
  command.error('error: give either a job or --dispose <path>');
}
