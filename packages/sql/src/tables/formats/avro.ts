import { avro, type AvroOptions } from '@millrace/connectors/avro';
import { INT, type RowField, type SqlType } from '../../types/sql-type.ts';
import { type Options, revealed } from '../options.ts';
import type { TableFormat } from './format.ts';
import { readingRecords, writingRecords } from './records.ts';
import { requireTypes, unlessKeysAreText } from './selection.ts';

/** What Flink calls a row's record, so that either can write to a subject that the other has registered. */
const RECORD_NAME = 'org.apache.flink.avro.generated.record';
const CODECS = { null: 'none', deflate: 'deflate', snappy: 'snappy', zstandard: 'zstd' } as const;
const SCALARS: Partial<Record<SqlType['kind'], unknown>> = {
  ...{ NULL: 'null', BOOLEAN: 'boolean', TINYINT: 'int', SMALLINT: 'int', INT: 'int', BIGINT: 'long' },
  ...{ FLOAT: 'float', DOUBLE: 'double', CHAR: 'string', VARCHAR: 'string', BINARY: 'bytes', VARBINARY: 'bytes' },
  ...{ INTERVAL_MONTHS: 'int', INTERVAL_MILLIS: 'long' },
  DATE: { type: 'int', logicalType: 'date' },
  TIME: { type: 'int', logicalType: 'time-millis' },
};

export function avroFormat(options: Options, columns: readonly RowField[]): TableFormat {
  options.refuse('encoding', "Only 'binary' is", 'binary');
  const compression = CODECS[options.oneOf('codec', ['null', 'deflate', 'snappy', 'zstandard']) ?? 'snappy'];
  const schema = schemaOf(options, columns, options.flag('timestamp_mapping.legacy', true));
  return {
    reader(selection) {
      // A file says what it holds, and its columns are taken by name.
      const { name, files } = avro<object>();
      return readingRecords(
        {
          name,
          files,
          get messages() {
            return avro<object>({ schema: schema() }).messages;
          },
        },
        selection,
      );
    },
    writer: (slots) => writingRecords(avro({ schema: schema(), compression }), slots),
  };
}

export function confluentFormat(options: Options, columns: readonly RowField[]): TableFormat {
  const registry = registryOf(options);
  const [given, derived] = [
    options.text('schema') ?? options.text('schema-registry.schema'),
    schemaOf(options, columns, true),
  ];
  return {
    isOnlyFor: 'messages',
    reader: (selection) => readingRecords(avro({ schema: given, registry: registry() }), selection),
    writer: (slots) => writingRecords(avro({ schema: given ?? derived(), registry: registry() }), slots),
  };
}

function registryOf(options: Options): () => AvroOptions['registry'] {
  const url = options.text('schema-registry.url') ?? options.required('url');
  const subject = options.text('schema-registry.subject') ?? options.text('subject');
  const [user, token] = [options.text('basic-auth.user-info'), options.text('bearer-auth.token')];
  const [ca, register] = [
    options.text('ssl.truststore.certificates'),
    options.flag('properties.auto.register.schemas', true),
  ];
  options.ignore('basic-auth.credentials-source', 'bearer-auth.credentials-source');
  options.refuse('ssl.truststore.location', `Give the PEM text as '${options.prefix}ssl.truststore.certificates'`);
  options.refuse('ssl.keystore.location', 'The registry is given a password or a token, and no certificate');
  return () => {
    const [username, password] = revealed(user)?.split(/:(.*)/s) ?? [];
    const headers = token === undefined ? undefined : { authorization: `Bearer ${revealed(token)}` };
    return { url, subject, register, username, password, headers, ca };
  };
}

/** As Flink derives it. Without `isLegacy`, a TIMESTAMP is marked as having no zone. */
function schemaOf(options: Options, columns: readonly RowField[], isLegacy: boolean): () => object {
  requireTypes(options, columns, unlessKeysAreText);

  function present(type: SqlType, name: string): unknown {
    switch (type.kind) {
      case 'DECIMAL':
        return { type: 'bytes', logicalType: 'decimal', precision: type.precision, scale: type.scale };
      case 'TIMESTAMP':
      case 'TIMESTAMP_LTZ': {
        const unit = type.precision <= 3 ? 'millis' : type.precision <= 6 ? 'micros' : 'nanos';
        return {
          type: 'long',
          logicalType: `${type.kind === 'TIMESTAMP' && !isLegacy ? 'local-' : ''}timestamp-${unit}`,
        };
      }
      case 'ARRAY':
        return { type: 'array', items: typeOf(type.element, name) };
      case 'MAP':
      case 'MULTISET':
        return { type: 'map', values: typeOf(type.kind === 'MAP' ? type.value : INT, name) };
      case 'ROW':
        return recordOf(type.fields, name);
      default:
        return SCALARS[type.kind];
    }
  }

  function typeOf(type: SqlType, name: string): unknown {
    return type.nullable && type.kind !== 'NULL' ? ['null', present(type, name)] : present(type, name);
  }

  function recordOf(fields: readonly RowField[], name: string): object {
    const fieldOf = ({ name: own, type }: RowField): object => ({
      name: own,
      type: typeOf(type, `${name}_${own}`),
      ...(type.nullable && { default: null }),
    });
    return { type: 'record', name, fields: fields.map(fieldOf) };
  }

  return () => recordOf(columns, RECORD_NAME);
}
