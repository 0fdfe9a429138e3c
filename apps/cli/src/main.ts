#!/usr/bin/env node

import { Command, CommanderError } from 'commander';
import { version } from '../../../package.json';
import { addRunCommand } from './commands/run.ts';
import { addSqlCommand } from './commands/sql.ts';
import { exitCodes } from './exit-codes.ts';
import { conclude, resultOfError, type Result } from './output/result.ts';
import { harmless } from './output/text.ts';

const program = new Command('millrace')
  .description('Stateful, event-time stream processing for TypeScript')
  .version(version)
  .option('--json', 'print the result, or the error, as one JSON value')
  .configureHelp({ showGlobalOptions: true })
  .configureOutput({ outputError: (text, write) => write(harmless(text)) })
  .showHelpAfterError('Add --help for usage.')
  .exitOverride();

addRunCommand(program);
addSqlCommand(program);
// These two must not pay for loading the other commands.
if (!['run', 'sql'].includes(process.argv[2])) (await import('./commands/index.ts')).addOtherCommands(program);

try {
  await program.parseAsync();
} catch (error) {
  conclude(error instanceof CommanderError ? resultOfUsage(error) : resultOfError(error), program.opts());
  // Whatever the command was still waiting for no longer matters.
  process.stdout.write('', () => process.stderr.write('', () => process.exit()));
}

/** Commander has printed the help or the mistake. */
function resultOfUsage({ code, exitCode, message }: CommanderError): Result {
  if (exitCode === 0) return {};
  const cause = code === 'commander.help' ? 'Give a command' : message.replace(/^error: /, '');
  return { json: { error: { message: cause } }, exitCode: exitCodes.badUsage };
}
