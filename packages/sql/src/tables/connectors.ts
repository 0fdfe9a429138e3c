import type { Library } from '../library.ts';
import { didYouMean, SqlError } from '../sql-error.ts';
import type { Connector } from './connector.ts';
import type { TableDefinition } from './definition.ts';
import { type FormatOf, loadFormats } from './formats/formats.ts';

const LOADERS = new Map<string, (formatOf: FormatOf) => Promise<Connector>>([
  ['filesystem', async (formatOf) => (await import('./filesystem.ts')).filesystemConnector(formatOf)],
  ['kafka', async (formatOf) => (await import('./kafka/kafka.ts')).kafkaConnector(formatOf, false)],
  ['upsert-kafka', async (formatOf) => (await import('./kafka/kafka.ts')).kafkaConnector(formatOf, true)],
  ...['elasticsearch', 'elasticsearch-7', 'elasticsearch-8', 'opensearch', 'opensearch-2'].map(
    (name) => [name, async () => (await import('./search.ts')).searchConnector(name.startsWith('open'))] as const,
  ),
  ['redis', async (formatOf) => (await import('./redis/redis.ts')).redisConnector(formatOf)],
  ...['hbase', 'hbase-2.2', 'hbase-2.6'].map(
    (name) => [name, async () => (await import('./hbase/hbase.ts')).HBASE] as const,
  ),
  ['jdbc', async () => (await import('./jdbc/jdbc.ts')).JDBC],
  ['postgres-cdc', async () => (await import('./cdc/postgres.ts')).POSTGRES_CDC],
  ['mysql-cdc', async () => (await import('./cdc/mysql.ts')).MYSQL_CDC],
  ['datagen', async () => (await import('./datagen/datagen.ts')).DATAGEN],
  ['print', async () => (await import('./print.ts')).PRINT],
  ['blackhole', async () => (await import('./print.ts')).BLACKHOLE],
]);

/** Loads the code that these tables need, and no other. A table with an unknown connector fails only when it is used. */
export async function loadConnectors(tables: Iterable<TableDefinition>): Promise<Library['connectorOf']> {
  const all = [...tables];
  const loaded = new Map<string, Connector>();
  const formatOf = await loadFormats(all);
  for (const [name, load] of LOADERS) {
    if (all.some(({ options }) => options.connector === name)) loaded.set(name, await load(formatOf));
  }
  return ({ name, options }) => {
    const connector = loaded.get(options.connector);
    if (connector) return connector;
    const known = [...LOADERS.keys()];
    const fault =
      options.connector === undefined
        ? `The table ${name} has no 'connector' among its options.`
        : `The table ${name} has the connector '${options.connector}', which is not known.${didYouMean(options.connector, known)}`;
    throw new SqlError(`${fault} The connectors are ${known.join(', ')}`);
  };
}
