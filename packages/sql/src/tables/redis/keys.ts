import type { Format } from '@millrace/connectors';
import { type RedisCommand, redisLookup, redisSink } from '@millrace/connectors/redis';
import { type Sink, UsageError } from '@millrace/core';
import type { SqlContext } from '../../library.ts';
import type { Field } from '../../plan/expression.ts';
import { DELETE, type Row } from '../../values/row.ts';
import type { Value } from '../../values/value.ts';
import type { Lookup } from '../connector.ts';
import { writableColumns } from '../definition.ts';
import { textWriter } from '../formats/text-values.ts';
import { lateLookup } from '../late-lookup.ts';
import { selectionOf, slotsOf } from '../reading.ts';
import { fieldsReader, fieldsWriter } from './fields.ts';
import { joinKey } from '../key-text.ts';
import type { KeySettings } from './settings.ts';

function keyMaker({ key, prefix }: KeySettings): (values: readonly Value[]) => string {
  const writers = key.map(({ type }) => textWriter(type));
  if (writers.length === 1) return ([value]) => prefix + writers[0](value);
  return (values) =>
    prefix +
    joinKey(
      values.map((value, i) => writers[i](value)),
      ':',
    );
}

export function keySink(settings: KeySettings): Sink<Row> {
  const { options, server, guarantee, columns, format, ttl } = settings;
  const all = writableColumns(options.table);
  const members = slotsOf(settings.key, all).map(({ position }) => `c${position!}` as const);
  const [keyOf, fieldsOf, values] = [
    keyMaker(settings),
    fieldsWriter(slotsOf(columns, all)),
    format?.writer(slotsOf(columns, all)).messages,
  ];

  function commands(row: Row): RedisCommand[] {
    const key = keyOf(members.map((member) => row[member]));
    if (row.op === DELETE) return [['DEL', key]];
    if (values) return [['SET', key, values.encode(row, '') as string | Uint8Array, ...(ttl ? ['PX', ttl] : [])]];
    // Nothing is deleted first, so a reader never misses a row that is only being updated.
    const fields = fieldsOf(row);
    const present = fields.flatMap(([name, text]) => (text === null ? [] : [name, text]));
    const absent = fields.flatMap(([name, text]) => (text === null ? name : []));
    const steps: (RedisCommand | false)[] = [
      present.length > 0 && ['HSET', key, ...present],
      absent.length > 0 && ['HDEL', key, ...absent],
      ttl !== undefined && ['PEXPIRE', key, ttl],
    ];
    return steps.filter((step) => step !== false);
  }

  return redisSink({ ...server(), guarantee, commands });
}

/** `given` names the columns whose values `find` gets. They are those of the primary key. */
export function keyLookup(
  settings: KeySettings,
  given: readonly string[],
  fields: readonly Field[],
  context: SqlContext,
): Lookup {
  const { options, server, columns, format, cache } = settings;
  const { table } = options;
  const isKey = (name: string): boolean => table.primaryKey!.includes(name);
  const all = selectionOf({ table, fields: fields }, columns, format, context);
  const selection = {
    ...all,
    slots: all.slots.map((slot) => (isKey(slot.name) ? { ...slot, position: undefined } : slot)),
  };
  const [keyOf, fromFields] = [keyMaker(settings), fieldsReader(selection)];
  const key = (values: readonly Value[]): string => keyOf(settings.key.map(({ name }) => values[given.indexOf(name)]));

  function join(values: readonly Value[], stored: unknown): Value[][] {
    if (stored === undefined) return [];
    const row = format ? (stored as Row) : fromHash(stored as Record<string, string>, values);
    return [fields.map(({ name }, i) => (isKey(name) ? values[given.indexOf(name)] : row[`c${i}`]))];
  }

  function fromHash(hash: Record<string, string>, values: readonly Value[]): Row {
    try {
      return fromFields(hash);
    } catch (error) {
      throw error instanceof UsageError ? new Error(`The hash ${JSON.stringify(key(values))} ${error.message}`) : error;
    }
  }

  const kind = format ? { format: format.reader(selection) as Format<unknown> } : { type: 'hash' as const };
  const lookup = redisLookup<readonly Value[], Value[][], unknown, 'string' | 'hash'>({
    ...server(),
    ...kind,
    cache,
    key,
    join,
  });
  return lateLookup(async (opening) => {
    const ready = { opened: await lookup.open(opening) };
    return (values) => lookup.onRecord(values, ready);
  });
}
