import { discard, printSink } from '@millrace/connectors';
import { OP_NAMES } from '../values/row.ts';
import type { Connector } from './connector.ts';
import type { TableDefinition } from './definition.ts';
import { javaText } from './java-text.ts';
import { Options } from './options.ts';
import { mapSink, writeRows } from './writing.ts';

export const BLACKHOLE: Connector = {
  asSink(table) {
    new Options(table).refuseUnknown();
    return { takes: 'changes' };
  },
  write: (rows, { table }) => writeRows(rows, discard(), table),
};

/** Lines as Flink prints them: `name:2> +I[1, a]`. */
export const PRINT: Connector = {
  asSink: (table) => (settingsOf(table), { takes: 'changes' }),
  write(rows, { table }) {
    const { identifier, isError } = settingsOf(table);
    const lines = printSink<string>(isError ? process.stderr : process.stdout);
    const writers = rows.fields.map(({ type }) => javaText(type));
    const sink = mapSink(lines, ({ parallelism, subtask }) => {
      const label = [identifier, parallelism > 1 && subtask + 1].filter(Boolean).join(':');
      const start = label && `${label}> `;
      return (row) => `${start}${OP_NAMES[row.op]}[${writers.map((write, i) => write(row[`c${i}`])).join(', ')}]`;
    });
    writeRows(rows, sink, table);
  },
};

function settingsOf(table: TableDefinition): { identifier: string | undefined; isError: boolean } {
  const options = new Options(table);
  const settings = { identifier: options.text('print-identifier'), isError: options.flag('standard-error') };
  options.refuseUnknown();
  return settings;
}
