import { kafkaSink } from '@millrace/connectors/kafka';
import type { Sink } from '@millrace/core';
import type { SqlContext } from '../../library.ts';
import { canCast } from '../../types/coercion.ts';
import { DELETE, type Row } from '../../values/row.ts';
import type { Value } from '../../values/value.ts';
import { writableColumns } from '../definition.ts';
import { caster, slotsOf } from '../reading.ts';
import { type KafkaSettings, METADATA, type Part } from './settings.ts';

const WRITABLE = ['topic', 'timestamp', 'headers'];

export function checkWritable({ options, topics }: KafkaSettings): void {
  const metadata = writableColumns(options.table).filter((column) => column.kind === 'metadata');
  const fixed = metadata.find(
    ({ key, type }) => !WRITABLE.includes(key) || !canCast(type, METADATA.get(key)!, 'explicit'),
  );
  if (fixed) options.failTable(`cannot write its metadata column ${fixed.name}. Declare it VIRTUAL`);
  if ((topics instanceof RegExp || topics.length !== 1) && !metadata.some(({ key }) => key === 'topic'))
    options.failTable("has several topics, so writing needs a column METADATA FROM 'topic'");
}

export function topicSink(
  { options, connection, topics, key, value, writing }: KafkaSettings,
  isUpsert: boolean,
  { settings }: SqlContext,
): Sink<Row> {
  const columns = writableColumns(options.table);
  const writerOf = ({ format, columns: own, prefix }: Part): ReturnType<Part['format']['writer']> =>
    format.writer(slotsOf(own, columns).map((slot) => ({ ...slot, name: slot.name.slice(prefix.length) })));

  function metadata(name: string): ((row: Row) => Value) | undefined {
    const position = columns.findIndex((column) => column.kind === 'metadata' && column.key === name);
    if (position < 0) return undefined;
    const [member, cast] = [
      `c${position}` as const,
      caster(columns[position].type, METADATA.get(name)!, name, settings.timeZone),
    ];
    return (row) => cast(row[member]);
  }

  const [topicOf, timeOf, headersOf] = WRITABLE.map(metadata);
  const only = topics instanceof RegExp || topics.length !== 1 ? undefined : topics[0];

  function chooseTopic(row: Row): string {
    const topic = (topicOf!(row) as string | null) ?? only;
    if (topic !== undefined && (topics instanceof RegExp ? topics.test(topic) : topics.includes(topic))) return topic;
    throw new Error(
      `The row's topic is ${topic ?? 'NULL'}, which is not among those of the table ${options.table.name}`,
    );
  }

  const bytesOf = (bytes: Value): Buffer | null => (bytes === null ? null : Buffer.from(bytes as string, 'latin1'));
  return kafkaSink<Row, Row, Row>({
    ...connection(),
    ...writing,
    topic: topicOf ? chooseTopic : only!,
    format: writerOf(value),
    value: isUpsert ? (row) => (row.op === DELETE ? null : row) : undefined,
    ...(key && { key: (row) => row, keyFormat: writerOf(key) }),
    timestamp: timeOf && ((row) => (timeOf(row) as number | null) ?? Date.now()),
    headers:
      headersOf &&
      ((row) => (headersOf(row) as [string, Value][] | null)?.map(([name, bytes]) => [name, bytesOf(bytes)] as const)),
  });
}
