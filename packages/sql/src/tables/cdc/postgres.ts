import { capturePostgres } from '@millrace/connectors/postgres';
import { cdcConnector } from './cdc.ts';

export const POSTGRES_CDC = cdcConnector(capturePostgres, (options) => {
  // The changes are the same with any plugin, and pgoutput is part of every server.
  options.ignore('decoding.plugin.name');
  return {
    scheme: 'postgres',
    schema: options.required('schema-name'),
    parameterPrefix: 'debezium.database.',
    lacksOldRows: options.oneOf('changelog-mode', ['all', 'upsert']) === 'upsert',
    options: { slot: options.text('slot.name'), publication: options.text('debezium.publication.name') },
  };
});
