import type { Format } from '@millrace/connectors';
import { LEFT_OUT } from '@millrace/connectors/formats';
import { type KafkaMessage, kafkaMessages, kafkaSource } from '@millrace/connectors/kafka';
import { type Source, UsageError } from '@millrace/core';
import type { SqlContext } from '../../library.ts';
import type { Scan } from '../../plan/relation.ts';
import { DELETE, type Row } from '../../values/row.ts';
import type { Value } from '../../values/value.ts';
import type { Decoded } from '../formats/format.ts';
import { wantedSlots } from '../formats/selection.ts';
import { mapSource } from '../map-source.ts';
import { fillRows, metadataSlots, selectionOf } from '../reading.ts';
import { type KafkaSettings, METADATA, OF_VALUE } from './settings.ts';

type Message = KafkaMessage<Decoded | typeof LEFT_OUT, Row | null>;

const UNREAD: Format<null> = { name: 'unread', messages: { mediaType: '', decode: () => null, encode: () => '' } };

const READ_METADATA: Readonly<Record<string, (message: Message) => Value>> = {
  topic: ({ topic }) => topic,
  partition: ({ partition }) => partition,
  offset: ({ offset }) => offset,
  timestamp: ({ timestamp }) => (Number.isNaN(timestamp) ? null : timestamp),
  headers: ({ headers }) =>
    Object.entries(headers).map(([name, values]) => {
      const last = [values].flat().at(-1) ?? null;
      return [name, last === null ? null : Buffer.from(last).toString('latin1')];
    }),
};

export function topicSource(
  scan: Scan,
  { connection, topics, reading, key, value }: KafkaSettings,
  isUpsert: boolean,
  context: SqlContext,
): Source<Decoded> {
  // A column that both have comes from the value, except where the key says which row is meant.
  const ofKey =
    key?.columns.filter(({ name }) => isUpsert || !value.columns.some((column) => column.name === name)) ?? [];
  const isOfKey = (name: string): boolean => ofKey.some((column) => column.name === name);
  const values = selectionOf(scan, value.columns, value.format, context, OF_VALUE);
  const slots = values.slots.map((slot) => (isOfKey(slot.name) ? { ...slot, position: undefined } : slot));
  const options = { ...connection(), ...reading, topics, format: value.format.reader({ ...values, slots }) };

  const keys = selectionOf({ ...scan, filter: undefined }, key?.columns ?? [], undefined, context);
  const keySlots = keys.slots.map((slot) => ({
    ...slot,
    name: slot.name.slice(key!.prefix.length),
    position: isOfKey(slot.name) ? slot.position : undefined,
  }));
  const members = wantedSlots({ slots: keySlots }).map(({ position }) => `c${position}` as const);
  const metadata = metadataSlots(scan, METADATA, context).map(({ key, position, cast }) => ({
    member: `c${position}` as const,
    read: READ_METADATA[key],
    cast,
  }));
  if (members.length + metadata.length === 0) return kafkaSource({ ...options, tombstones: 'skip' });

  function toRows(message: Message): Decoded | typeof LEFT_OUT {
    const { key: keyRow, value: decoded } = message;
    if (isUpsert && keyRow === null) throw new UsageError('has no key, which every message of an upsert topic needs');
    if (decoded === LEFT_OUT || (decoded === null && !isUpsert)) return LEFT_OUT;
    return fillRows(decoded ?? Object.assign(keyRow!, { op: DELETE }), (row) => {
      if (keyRow) for (const member of members) row[member] = keyRow[member];
      for (const { member, read, cast } of metadata) row[member] = cast(read(message));
    });
  }

  const keyFormat =
    members.length === 0 ? UNREAD : (key!.format.reader({ ...keys, slots: keySlots }) as Format<Row | null>);
  return mapSource<Message, Decoded>(kafkaMessages({ ...options, keyFormat }), () => toRows);
}
