import { flagOf, keysOf, type SettingName, SETTINGS, variableOf } from '../../apps/cli/src/settings/table.ts';
import { capitalised, code, page, table } from './markdown.ts';

const KEYS = (Object.keys(SETTINGS) as SettingName[]).flatMap((name) => Object.entries(keysOf(name)));

export function settingsPage(): string {
  const rows = KEYS.map(([key, { placeholder, help }]) => [
    ...[`${flagOf(key)} <${placeholder}>`, variableOf(key), key].map(code),
    capitalised(help),
  ]);
  return page(
    'Settings',
    'These are for a server, and for the commands that talk to one. [The command line](../cli.md#settings) says how they\n' +
      "are read. A job's own are the options of [`createEnvironment`](../streams.md#the-environment), or in SQL the keys of\n" +
      '[`SET`](../sql.md#settings).',
    table(['Flag', 'Variable', 'Key in the file', 'Meaning'], rows),
  );
}
