import { Command } from 'commander';
import { addOtherCommands } from '../../apps/cli/src/commands/index.ts';
import { addRunCommand } from '../../apps/cli/src/commands/run.ts';
import { addSqlCommand } from '../../apps/cli/src/commands/sql.ts';
import { capitalised, code, page, table } from './markdown.ts';

export function commandsPage(): string {
  const program = new Command('millrace');
  for (const add of [addRunCommand, addSqlCommand, addOtherCommands]) add(program);
  return page(
    'Commands',
    '[The command line](../cli.md) explains them. Each also takes `--help`, and `--json` for its result as one JSON value.',
    ...program.commands.flatMap(describe),
  );
}

function describe(command: Command): string[] {
  const help = command.createHelp();
  const options = command.options.filter(({ hidden }) => !hidden);
  const settings = options.filter(({ helpGroupHeading }) => helpGroupHeading?.startsWith('Settings'));
  const rows = [
    ...command.registeredArguments.map((one) => [one.name(), help.argumentDescription(one)]),
    ...options.filter((one) => !settings.includes(one)).map((one) => [one.flags, help.optionDescription(one)]),
  ];
  return [
    `## ${command.name()}`,
    `${code(help.commandUsage(command))}: ${command.description()}.`,
    table(
      ['Argument or option', 'Meaning'],
      rows.map(([term, meaning]) => [code(term), capitalised(meaning)]),
    ),
    settings.length > 0 ? `[Settings](settings.md): ${settings.map(({ long }) => code(long!)).join(', ')}.` : '',
  ];
}
