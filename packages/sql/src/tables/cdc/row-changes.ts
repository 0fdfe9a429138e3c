import { type ChangeReading, lostTrack } from '@millrace/connectors/change-capture';
import { columnOf, type DatabaseRow, findColumn, type Table } from '@millrace/connectors/database';
import { isMoment, keysEqual, toJsonLine, UsageError } from '@millrace/core';
import type { SqlContext } from '../../library.ts';
import type { Scan } from '../../plan/relation.ts';
import { DELETE, INSERT, type Row, UPDATE_AFTER, UPDATE_BEFORE } from '../../values/row.ts';
import { toExact, type Value } from '../../values/value.ts';
import { columnReader } from '../jdbc/values.ts';
import { metadataSlots } from '../reading.ts';
import { type CdcSettings, METADATA } from './settings.ts';

/** A change of the row that had `oldKey` and has `newKey`. With neither, it is a truncation. */
export interface KeyedChange {
  readonly oldKey: Value;
  readonly newKey: Value;
  /** Where rows are kept, it has only its metadata. */
  readonly before: Row | null;
  /** A value that the log has left out is `undefined`. */
  readonly after: Row | null;
  /** Then `after` is only a row that `newKey` once had. */
  readonly isOvertaken?: true;
}

export function rowReading(
  scan: Scan,
  settings: CdcSettings<unknown>,
  keepsRows: boolean,
  context: SqlContext,
): ChangeReading<KeyedChange> {
  return {
    mayWiden: true,
    remembersRows: settings.lacksOldRows,
    converter(table) {
      requireSameKey(scan, table);
      const names: Partial<Record<string, string>> = {
        database_name: settings.database,
        schema_name: table.schema,
        table_name: table.name,
      };
      const metadata = metadataSlots(scan, METADATA, context).map((slot) => ({
        ...slot,
        member: `c${slot.position}` as const,
      }));
      const readers = scan.fields.flatMap((field, position) => {
        if (metadata.some((slot) => slot.position === position)) return [];
        const column = columnOf(table, field.name);
        const read = columnReader(column, field, settings.timeZone ?? context.settings.timeZone);
        return { member: `c${position}` as const, name: column.name, read };
      });
      const template = {
        op: INSERT,
        ...Object.fromEntries(scan.fields.map((_, position) => [`c${position}`, null])),
      } as Row;
      const keyOf = (row: DatabaseRow | undefined): Value =>
        !row
          ? null
          : table.key.length === 1
            ? keyPart(row[table.key[0].name])
            : table.key.map(({ name }) => keyPart(row[name]));

      function toRow(values: DatabaseRow | undefined, committedAt: number): Row {
        const row = { ...template };
        for (const { key, member, cast } of metadata) row[member] = cast(names[key] ?? committedAt);
        if (!values) return row;
        try {
          for (const { member, name, read } of readers)
            row[member] = values[name] === undefined ? undefined! : read(values[name]);
        } catch (error) {
          if (!(error instanceof UsageError)) throw error;
          throw new UsageError(`The row of ${table.quoted} with the key ${toJsonLine(keyOf(values))} ${error.message}`);
        }
        return row;
      }

      return (change, records) => {
        // As in Flink, a row of the snapshot has the time 0.
        const committedAt = change.transaction?.committedAt ?? 0;
        if (change.kind === 'row') {
          const { before, after } = change;
          records.push({
            oldKey: keyOf(before),
            newKey: keyOf(after),
            before: before ? toRow(keepsRows ? undefined : before, committedAt) : null,
            after: after ? toRow(after, committedAt) : null,
          });
        } else if (change.kind === 'overtaken') {
          const { before, after } = change;
          // A target may take a new key for an old one, by its collation, so the new one's row must come last.
          for (const row of keysEqual(keyOf(before), keyOf(after)) ? [before] : [before, after]) {
            if (!keepsRows || !row || Object.values(row).includes(undefined)) continue;
            records.push({
              oldKey: null,
              newKey: keyOf(row),
              before: null,
              after: toRow(row, committedAt),
              isOvertaken: true,
            });
          }
        } else if (settings.retractsTruncated) {
          records.push({ oldKey: null, newKey: null, before: toRow(undefined, committedAt), after: null });
        } else {
          throw lostTrack(
            `The table ${table.quoted} was truncated, and the job does not keep its rows to take them back`,
          );
        }
      };
    },
  };
}

export function changelogOf({ oldKey, newKey, before, after }: KeyedChange): Row[] {
  const isUpdate = keysEqual(oldKey, newKey);
  if (before) before.op = isUpdate ? UPDATE_BEFORE : DELETE;
  if (after) after.op = isUpdate ? UPDATE_AFTER : INSERT;
  return before && after ? [before, after] : [(before ?? after)!];
}

/** The planner counts on a declared key being unique. */
function requireSameKey({ table: { name, primaryKey } }: Scan, table: Table): void {
  const declared = primaryKey?.map((part) => findColumn(table, part)?.name);
  if (!declared || table.uniqueKeys.some((key) => key.every((part) => declared.includes(part)))) return;
  throw new UsageError(
    `The PRIMARY KEY of ${name} is not unique in ${table.quoted}, whose own is (${table.key.map((part) => part.name).join(', ')})`,
  );
}

function keyPart(value: unknown): Value {
  if (typeof value === 'bigint') return toExact(value);
  if (typeof value !== 'object') return value as Value;
  return isMoment(value) ? value.toISOString() : toJsonLine(value);
}
