// Elasticsearch and OpenSearch.

import { elasticsearchSink, openSearchSink, type OpenSearchSinkOptions } from '@millrace/connectors/opensearch';
import { Code, columnsOf } from '../generate/code.ts';
import type { SqlContext } from '../library.ts';
import { columnOf, type Field, literal } from '../plan/expression.ts';
import { didYouMean } from '../sql-error.ts';
import { isBinary, isComposite } from '../types/coercion.ts';
import { isText, isTimestamp, STRING } from '../types/sql-type.ts';
import { converted, resolveCall } from '../validate/calls.ts';
import { rowToJson } from '../values/json.ts';
import { DELETE, type Row } from '../values/row.ts';
import type { Connector } from './connector.ts';
import { physicalColumns, type TableDefinition } from './definition.ts';
import { jsonSettings } from './formats/json.ts';
import { javaText } from './java-text.ts';
import { joinKey } from './key-text.ts';
import { Options, revealed } from './options.ts';
import { requireMetadata, slotsOf } from './reading.ts';
import { writeRows } from './writing.ts';

/** As in `orders-{region}` or `logs-{ts|yyyy-MM-dd}`. */
const PLACEHOLDER = /\{([^{}|]+)(?:\|([^{}]+))?\}/;
const NOW = /^(?:now\(\s*\)|current_timestamp)$/i;

export function searchConnector(isOpenSearch: boolean): Connector {
  return {
    asSink: (table) => (settingsOf(table), { takes: table.primaryKey ? 'upserts' : 'inserts' }),
    write(rows, { table }, context) {
      const { index, username, password, apiKey, ...others } = settingsOf(table);
      const sink = (isOpenSearch ? openSearchSink : elasticsearchSink)<Row>({
        ...others,
        ...{ username, password: revealed(password), apiKey: revealed(apiKey) },
        index: indexOf(index, rows.fields, table, context),
      });
      writeRows(rows, sink, table);
    },
  };
}

function settingsOf(table: TableDefinition): OpenSearchSinkOptions<Row> & { readonly index: string } {
  const options = new Options(table);
  const columns = physicalColumns(table);
  const prefix = options.text('connection.path-prefix')?.replace(/^\/?/, '/') ?? '';
  options.oneOf('format', ['json']);
  const { writing } = jsonSettings(options.within('json.'), columns);
  const settings = {
    url: (options.list('hosts') ?? options.lacks('hosts')).map((host) => host.replace(/\/$/, '') + prefix),
    index: checkedIndex(options),
    ...{ username: options.text('username'), password: options.text('password'), apiKey: options.text('api-key') },
    ca: options.text('ssl.certificates'),
    timeout: options.duration('socket.timeout'),
    bulkRecords: options.count('sink.bulk-flush.max-actions', -1),
    bulkSize: options.size('sink.bulk-flush.max-size') || undefined,
    stringify: rowToJson(columns, writing),
    ...idOf(options),
  };
  options.ignore(
    'sink.delivery-guarantee',
    'sink.flush-on-checkpoint',
    'sink.bulk-flush.interval',
    'connection.timeout',
    'connection.request-timeout',
  );
  options.ignore(
    'sink.bulk-flush.backoff.strategy',
    'sink.bulk-flush.backoff.max-retries',
    'sink.bulk-flush.backoff.delay',
    'connection.max-retry-timeout',
  );
  options.refuse(
    'failure-handler',
    'A request that is rejected is sent again, and a document that is refused fails the job',
    'fail',
  );
  options.refuse('allow-insecure', "Give the authority's PEM text as 'ssl.certificates'", 'false');
  options.refuse('document-type', 'Documents have had no type since Elasticsearch 7', '_doc');
  options.refuseUnknown();
  requireMetadata(table, new Map());
  return { ...settings, bulkRecords: (settings.bulkRecords ?? 0) > 0 ? settings.bulkRecords : undefined };
}

/** The key's values with a delimiter between them, as Flink makes it, unless two keys could then share an id. */
function idOf(options: Options): Pick<OpenSearchSinkOptions<Row>, 'id' | 'action' | 'guarantee'> {
  const { table } = options;
  const delimiter = options.text('document-id.key-delimiter');
  if (!table.primaryKey) return { guarantee: 'at-least-once' };
  const columns = physicalColumns(table);
  const key = slotsOf(
    table.primaryKey.map((name) => columns.find((column) => column.name === name)!),
    columns,
  );
  const unfit = key.find(({ type }) => isComposite(type) || isBinary(type));
  if (unfit) options.failTable(`cannot make a document's id of its column ${unfit.name}, which has no plain text`);
  const parts = key.map(({ type, position }) => ({ member: `c${position!}` as const, write: javaText(type) }));
  const textsOf = (row: Row): string[] => parts.map(({ member, write }) => write(row[member]));
  const mustEscape = delimiter === undefined && key.filter(({ type }) => isText(type)).length > 1;
  return {
    id: (row) => (mustEscape ? joinKey(textsOf(row), '_') : textsOf(row).join(delimiter ?? '_')),
    action: (row) => (row.op === DELETE ? 'delete' : 'index'),
  };
}

function checkedIndex(options: Options): string {
  const index = options.required('index');
  const { table } = options;
  const names = physicalColumns(table).map(({ name }) => name);
  for (const [, name] of index.matchAll(new RegExp(PLACEHOLDER, 'g'))) {
    if (NOW.test(name) && table.primaryKey)
      options.fail('index', 'cannot go by the clock, since an update must find its document');
    if (!NOW.test(name) && !names.includes(name))
      options.fail('index', `names ${name}, which is not a column.${didYouMean(name, names)}`);
  }
  return index;
}

function indexOf(
  pattern: string,
  fields: readonly Field[],
  table: TableDefinition,
  context: SqlContext,
): OpenSearchSinkOptions<Row>['index'] {
  const pieces = pattern.split(PLACEHOLDER);
  if (pieces.length === 1) return pattern;
  const names = physicalColumns(table).map(({ name }) => name);
  const code = new Code(context);
  const parts = (): string[] =>
    pieces.flatMap((name, i) => {
      if (i % 3 !== 1) return i % 3 === 0 ? code.bind(name) : [];
      const format = pieces[i + 1] as string | undefined;
      const value = NOW.test(name) ? resolveCall('NOW', [], context) : columnOf(fields[names.indexOf(name)]);
      const time = (): typeof value =>
        isTimestamp(value.type)
          ? value
          : converted(value, { kind: 'TIMESTAMP', precision: 3, nullable: true }, context);
      const text = format
        ? resolveCall('DATE_FORMAT', [time(), literal(format, STRING)], context)
        : converted(value, STRING, context);
      return `(${code.expression(text, columnsOf(fields, 'row'))} ?? 'null')`;
    });
  return code.compileFunction('indexOf', 'row', () => `return ${parts().join(' + ')};`);
}
