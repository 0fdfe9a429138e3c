import { discard, printSink } from '@millrace/connectors';
import type { Sink } from '@millrace/core';
import { partTypesOf } from '../types/coercion.ts';
import { INT, type SqlType } from '../types/sql-type.ts';
import { momentWriter } from '../values/iso-text.ts';
import { OP_NAMES, type Row } from '../values/row.ts';
import { clockText, textOf } from '../values/text.ts';
import type { Value } from '../values/value.ts';
import type { Connector } from './connector.ts';
import type { TableDefinition } from './definition.ts';
import { Options } from './options.ts';
import { writeRows } from './writing.ts';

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
    const sink: Sink<Row> = {
      name: lines.name,
      borrowsRecords: true,
      async open(context) {
        const writer = await lines.open(context);
        const label = [identifier, context.parallelism > 1 && context.subtask + 1].filter(Boolean).join(':');
        const start = label && `${label}> `;
        const lineOf = (row: Row): string =>
          `${start}${OP_NAMES[row.op]}[${writers.map((write, i) => write(row[`c${i}`])).join(', ')}]`;
        return { ...writer, write: (row, timestamp) => writer.write(lineOf(row), timestamp) };
      },
    };
    writeRows(rows, sink, table);
  },
};

function settingsOf(table: TableDefinition): { identifier: string | undefined; isError: boolean } {
  const options = new Options(table);
  const settings = { identifier: options.text('print-identifier'), isError: options.flag('standard-error') };
  options.refuseUnknown();
  return settings;
}

function javaText(type: SqlType): (value: Value) => string {
  const write = presentText(type) as (value: Value) => string;
  return (value) => (value === null ? 'null' : write(value));
}

function presentText(type: SqlType): (value: never) => string {
  const parts = partTypesOf(type).map(javaText);
  // Java writes a fraction in groups of three digits, and leaves out the seconds of a local time if they are 0.
  const grouped = (text: string): string =>
    text.replace(/\.(\d+)$/, (_, digits: string) => `.${digits.padEnd(3 * Math.ceil(digits.length / 3), '0')}`);
  const local = (text: string): string => grouped(text).replace(/(?<=\d\d:\d\d):00$/, '');
  switch (type.kind) {
    case 'BOOLEAN':
      return String;
    case 'BINARY':
    case 'VARBINARY':
      return (bytes: string) => `[${Int8Array.from(Buffer.from(bytes, 'latin1')).join(', ')}]`;
    case 'TIME':
      return (time: number) =>
        local(clockText(time) + (time % 1000 === 0 ? '' : `.${String(time % 1000).padStart(3, '0')}`));
    case 'TIMESTAMP':
    case 'TIMESTAMP_LTZ': {
      const write = momentWriter(type.precision, 'T');
      return type.kind === 'TIMESTAMP' ? (ticks) => local(write(ticks)) : (ticks) => `${grouped(write(ticks))}Z`;
    }
    case 'ARRAY':
      return (values: Value[]) => `[${values.map(parts[0]).join(', ')}]`;
    case 'ROW':
      return (values: Value[]) => `+I[${values.map((value, i) => parts[i](value)).join(', ')}]`;
    case 'MAP':
    case 'MULTISET': {
      const [keyText, valueText = javaText(INT)] = parts;
      return (entries: Value[][]) =>
        `{${entries.map(([key, value]) => `${keyText(key)}=${valueText(value)}`).join(', ')}}`;
    }
    default:
      return textOf(type, 'UTC');
  }
}
