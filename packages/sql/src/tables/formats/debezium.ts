import { isPlainObject, ownJson, type OwnType, showParsed } from '@millrace/connectors/formats';
import { UsageError } from '@millrace/core';
import { BIGINT, type RowField, type SqlType, STRING, TIMESTAMP_LTZ_3, withNullable } from '../../types/sql-type.ts';
import { rowToJson } from '../../values/json.ts';
import { DELETE, isRetraction, type Row, UPDATE_AFTER, UPDATE_BEFORE } from '../../values/row.ts';
import type { Value } from '../../values/value.ts';
import type { Options } from '../options.ts';
import { type Selection, type TableFormat, UNAVAILABLE } from './format.ts';
import { jsonSettings, rowType } from './json.ts';
import { jsonType } from './json-types.ts';
import { wantedSlots } from './selection.ts';

const PROPERTIES: SqlType = { kind: 'MAP', key: STRING, value: STRING, nullable: true };
const METADATA = new Map([
  ['ingestion-timestamp', TIMESTAMP_LTZ_3],
  ['source.timestamp', TIMESTAMP_LTZ_3],
  ['source.database', STRING],
  ['source.schema', STRING],
  ['source.table', STRING],
  ['source.properties', PROPERTIES],
]);
const IN_SOURCE = new Map([
  ['source.timestamp', 'ts_ms'],
  ['source.database', 'db'],
  ['source.schema', 'schema'],
  ['source.table', 'table'],
]);

export function debeziumFormat(options: Options, columns: readonly RowField[]): TableFormat {
  const { ignoresErrors, writing } = jsonSettings(options, columns);
  const isWrapped = options.flag('schema-include');
  const hasKey = options.table.primaryKey !== undefined;
  return {
    isChangelog: true,
    skipsBadRecords: ignoresErrors,
    metadata: METADATA,
    reader(selection) {
      const event = eventType(selection, ignoresErrors, hasKey);
      return ownJson(
        isWrapped ? objectType([['payload', event]], (changes) => changes ?? refuse('has no "payload"')) : event,
        String,
      );
    },
    writer(slots) {
      if (isWrapped) options.fail('schema-include', 'is only for reading');
      const json = rowToJson(slots, writing);
      return ownJson(undefined, (row) =>
        isRetraction(row.op)
          ? `{"before":${json(row)},"after":null,"op":"d"}`
          : `{"before":null,"after":${json(row)},"op":"c"}`,
      );
    },
  };
}

function eventType(selection: Selection, ignoresErrors: boolean, hasKey: boolean): OwnType {
  const { slots, metadata, timeZone } = selection;
  // By default the old row holds only its key.
  const oldSlots = hasKey ? slots.map((slot) => ({ ...slot, type: withNullable(slot.type, true) })) : slots;
  const typeOf = (type: SqlType, name: string): [string, OwnType] => [
    name,
    jsonType(type, name, { spelling: {}, timeZone }),
  ];
  const fields: [string, OwnType][] = [
    ['before', orNull(rowType({ ...selection, slots: oldSlots }, { ignoresErrors }))],
    ['after', orNull(rowType(selection, { ignoresErrors }))],
    typeOf(STRING, 'op'),
    ...(metadata.length > 0 ? [typeOf(BIGINT, 'ts_ms'), typeOf(PROPERTIES, 'source')] : []),
  ];
  const names = wantedSlots(selection).map(({ position }) => `c${position}` as const);

  function changesOf(before: Row | null, after: Row | null, op: string | null): Row[] {
    if (op === 'c' || op === 'r') return [after ?? refuse('is an insert with no "after"')];
    if (op === 'd') return [Object.assign(before ?? refuse(`is a delete ${NO_BEFORE}`), { op: DELETE })];
    if (op !== 'u') refuse(op === null ? NO_OP : `has the "op" ${showParsed(op)}, which is not c, r, u or d`);
    if (!after) refuse('is an update with no "after"');
    after.op = UPDATE_AFTER;
    if (!before) return hasKey ? [after] : refuse(`is an update ${NO_BEFORE}, or give the table a PRIMARY KEY`);
    for (const name of names) if (after[name] === UNAVAILABLE && before[name] !== null) after[name] = before[name];
    before.op = UPDATE_BEFORE;
    return [before, after];
  }

  const event = objectType(
    fields,
    (before: Row | null, after: Row | null, op: string | null, time: Value, source: Value[][] | null) => {
      const changes = changesOf(before, after, op);
      for (const { key, position, cast } of metadata) {
        const value = cast(key === 'ingestion-timestamp' ? time : fromSource(source, key));
        for (const change of changes) change[`c${position}`] = value;
      }
      return changes;
    },
  );
  // A tombstone, as a dump of a topic has it.
  return { ...event, convert: (parsed) => (parsed === null ? [] : event.convert(parsed)) };
}

const NO_OP = `has no "op". If it has a "schema" and a "payload", set 'debezium-json.schema-include' = 'true'`;
const NO_BEFORE = 'with no "before". In PostgreSQL, set REPLICA IDENTITY FULL for its table';

function fromSource(source: Value[][] | null, key: string): Value {
  if (!IN_SOURCE.has(key)) return source;
  const text = source?.find(([name]) => name === IN_SOURCE.get(key))?.[1] ?? null;
  if (key !== 'source.timestamp' || text === null) return text;
  return Number.isSafeInteger(Number(text)) ? Number(text) : refuse(`has ${showParsed(text)} as its source's "ts_ms"`);
}

/** `build` is given the value of each field, and null for one that is missing. */
function objectType(fields: readonly [string, OwnType][], build: (...values: never[]) => unknown): OwnType {
  return {
    kind: 'own',
    fields: new Map(fields),
    make: (code, variables) =>
      `${code.bind(build)}(${fields.map(([name]) => variables.get(name) ?? 'null').join(', ')})`,
    convert(parsed) {
      if (!isPlainObject(parsed)) refuse(`has ${showParsed(parsed)} where a change event is expected`);
      return build(
        ...fields.map(([name, type]) => (parsed[name] === undefined ? null : type.convert(parsed[name])) as never),
      );
    },
  };
}

function orNull(type: OwnType): OwnType {
  return { ...type, mayBeAbsent: true, convert: (parsed) => (parsed === null ? null : type.convert(parsed)) };
}

function refuse(fault: string): never {
  throw new UsageError(fault);
}
