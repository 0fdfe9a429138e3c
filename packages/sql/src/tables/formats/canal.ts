import { isPlainObject, ownJson, type OwnType, showParsed } from '@millrace/connectors/formats';
import { UsageError } from '@millrace/core';
import {
  BIGINT,
  INT,
  isTimestamp,
  type RowField,
  type SqlType,
  STRING,
  TIMESTAMP_LTZ_3,
} from '../../types/sql-type.ts';
import { rowToJson } from '../../values/json.ts';
import { DELETE, INSERT, isRetraction, type Op, type Row, UPDATE_AFTER, UPDATE_BEFORE } from '../../values/row.ts';
import type { Value } from '../../values/value.ts';
import type { Options } from '../options.ts';
import type { Selection, TableFormat } from './format.ts';
import { jsonSettings, rowType } from './json.ts';
import { jsonType } from './json-types.ts';

/** With the field of the event that holds each. */
const METADATA = new Map<string, readonly [string, SqlType]>([
  ['database', ['database', STRING]],
  ['table', ['table', STRING]],
  ['sql-type', ['sqlType', { kind: 'MAP', key: STRING, value: INT, nullable: true }]],
  ['pk-names', ['pkNames', { kind: 'ARRAY', element: STRING, nullable: true }]],
  ['ingestion-timestamp', ['ts', TIMESTAMP_LTZ_3]],
  ['event-timestamp', ['es', TIMESTAMP_LTZ_3]],
]);
/** These change the table's definition, and none of its rows. */
const WITHOUT_ROWS: readonly unknown[] = ['CREATE', 'CINDEX', 'DINDEX', 'ALTER', 'QUERY'];

type Event = Readonly<Record<string, unknown>>;

export function canalFormat(options: Options, columns: readonly RowField[]): TableFormat {
  const { ignoresErrors, writing } = jsonSettings(options, columns);
  const [database, table] = [options.pattern('database.include'), options.pattern('table.include')];
  const isWanted = (event: Event): boolean =>
    database?.test(String(event.database)) !== false && table?.test(String(event.table)) !== false;
  return {
    isChangelog: true,
    skipsBadRecords: ignoresErrors,
    metadata: new Map(Array.from(METADATA, ([key, [, type]]) => [key, type])),
    reader: (selection) => ownJson(eventType(selection, ignoresErrors, isWanted), String),
    writer(slots) {
      const json = rowToJson(slots, writing);
      return ownJson(
        undefined,
        (row) => `{"data":[${json(row)}],"type":"${isRetraction(row.op) ? 'DELETE' : 'INSERT'}"}`,
      );
    },
  };
}

function eventType(selection: Selection, ignoresErrors: boolean, isWanted: (event: Event) => boolean): OwnType {
  const row = rowType(selection, { ignoresErrors });
  const metadata = selection.metadata.map(({ key, position, cast }) => {
    const [field, type] = METADATA.get(key)!;
    const stored = jsonType(isTimestamp(type) ? BIGINT : type, field, { spelling: {}, timeZone: selection.timeZone });
    return (event: Event, change: Row) => (change[`c${position}`] = cast(stored.convert(event[field]) as Value));
  });

  function changesOf({ type, data, old }: Event): Row[] {
    const change = (op: Op, values: unknown): Row => Object.assign(row.convert(values) as Row, { op });
    if (WITHOUT_ROWS.includes(type)) return [];
    if (type !== 'INSERT' && type !== 'UPDATE' && type !== 'DELETE')
      throw new UsageError(`has the "type" ${showParsed(type)}, which is not INSERT, UPDATE or DELETE`);
    if (!Array.isArray(data)) throw new UsageError('has no list of rows as its "data"');
    if (type !== 'UPDATE') return data.map((values) => change(type === 'INSERT' ? INSERT : DELETE, values));
    if (!Array.isArray(old) || old.length !== data.length)
      throw new UsageError('has no "old" for each row of its "data"');
    // An old row holds only the fields that changed.
    return data.flatMap((values: object, i) => [
      change(UPDATE_BEFORE, { ...values, ...old[i] }),
      change(UPDATE_AFTER, values),
    ]);
  }

  return {
    kind: 'own',
    convert(event) {
      if (!isPlainObject(event)) throw new UsageError(`has ${showParsed(event)} where a change event is expected`);
      const changes = isWanted(event) ? changesOf(event) : [];
      for (const fill of metadata) for (const change of changes) fill(event, change);
      return changes;
    },
  };
}
