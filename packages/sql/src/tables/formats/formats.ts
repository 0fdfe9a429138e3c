import { didYouMean } from '../../sql-error.ts';
import type { RowField } from '../../types/sql-type.ts';
import type { TableDefinition } from '../definition.ts';
import type { Options } from '../options.ts';
import type { FormatFactory, TableFormat } from './format.ts';

const LOADERS = new Map<string, () => Promise<FormatFactory>>([
  ['json', async () => (await import('./json.ts')).jsonFormat],
  ['csv', async () => (await import('./csv.ts')).csvFormat],
  ['raw', async () => (await import('./raw.ts')).rawFormat],
  ['debezium-json', async () => (await import('./debezium.ts')).debeziumFormat],
  ['canal-json', async () => (await import('./canal.ts')).canalFormat],
  ['avro', async () => (await import('./avro.ts')).avroFormat],
  ['avro-confluent', async () => (await import('./avro.ts')).confluentFormat],
  ['parquet', async () => (await import('./parquet.ts')).parquetFormat],
  ['protobuf', async () => (await import('./protobuf.ts')).protobufFormat],
]);

/** The format that `options` name under 'format'. */
export type FormatOf = (options: Options, columns: readonly RowField[], use: 'files' | 'messages') => TableFormat;

export async function loadFormats(tables: readonly TableDefinition[]): Promise<FormatOf> {
  const used = tables.flatMap(({ options, primaryKey }) => [
    options.format,
    // A Kafka sink writes a primary key in JSON unasked.
    options['key.format'] ?? (options.connector === 'kafka' && primaryKey ? 'json' : undefined),
    options['value.format'],
  ]);
  const loaded = new Map<string, FormatFactory>();
  for (const [name, load] of LOADERS) if (used.includes(name)) loaded.set(name, await load());

  return (options, columns, use) => {
    const name = options.required('format');
    const known = [...LOADERS.keys()];
    const fault = `is '${name}', which is not supported.${didYouMean(name, known)} The formats are ${known.join(', ')}`;
    const format = (loaded.get(name) ?? options.fail('format', fault))(options.within(`${name}.`), columns);
    if ((format.isOnlyFor ?? use) !== use)
      options.fail('format', `is '${name}', which is only for ${format.isOnlyFor}`);
    return format;
  };
}
