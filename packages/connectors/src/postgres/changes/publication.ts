import { createHash } from 'node:crypto';
import { OutageError, UsageError } from '@millrace/core';
import type { CapturedTable } from '../../change-capture/captured-table.ts';
import type { Session } from '../../database/session.ts';
import type { Table } from '../../database/table.ts';
import { quote } from '../describe.ts';

const STATE = `
  SELECT pubinsert AND pubupdate AND pubdelete AND pubtruncate, t.tablename IS NOT NULL, to_jsonb(t) ->> 'rowfilter',
    to_jsonb(t) ->> 'attnames', to_regclass(format('%I.%I', $2::text, $3::text))::oid
  FROM pg_publication p
  LEFT JOIN pg_publication_tables t ON t.pubname = p.pubname AND schemaname = $2 AND tablename = $3
  WHERE p.pubname = $1`;

/** Jobs that read one table share it. */
export function usualPublication({ name, quoted }: Table): string {
  const digest = createHash('sha256').update(quoted).digest('hex').slice(0, 8);
  return `millrace_${name.toLowerCase().replace(/\W/g, '_').slice(0, 40)}_${digest}`;
}

export async function ensurePublication(
  session: Session,
  captured: CapturedTable,
  name: string,
  isOwn: boolean,
): Promise<void> {
  const { quoted, schema, name: table } = captured.table;
  const find = async (): Promise<(string | null)[] | undefined> =>
    (await session.query(STATE, [name, schema, table]))[0];
  const state = await find();
  // Its table was dropped, and made again.
  const lacksTable = isOwn && state?.[1] === 'f';
  if (!state || lacksTable) {
    const statement = state
      ? `ALTER PUBLICATION ${quote(name)} ADD TABLE ${quoted}`
      : `CREATE PUBLICATION ${quote(name)} FOR TABLE ${quoted}`;
    await session.query(statement).catch(async (error: Error) => {
      if (error instanceof OutageError) throw error;
      // Another job may have been quicker.
      if ((await find())?.[1] !== 't')
        throw new UsageError(`${error.message}. As the table's owner, run ${statement};`);
    });
  }
  const fault = faultOf((await find())!, captured, name);
  if (fault) throw new UsageError(`The table ${quoted} ${fault.cause}. Run ${fault.remedy};`);
}

/** The log says nothing when a table is dropped, or is no longer published. */
export async function requirePublished(
  session: Session,
  captured: CapturedTable,
  name: string,
  id: number,
): Promise<void> {
  const { schema, name: table } = captured.table;
  const [state] = await session.query(STATE, [name, schema, table]);
  if (!state) throw captured.cannotGoOn(`was read by the publication ${name}, which has been dropped`);
  if (Number(state[4]) !== id) throw captured.cannotGoOn('was dropped or renamed');
  const fault = faultOf(state, captured, name);
  if (fault) throw captured.cannotGoOn(fault.cause);
}

function faultOf(
  [hasAllKinds, hasTable, filter, listed]: readonly (string | null)[],
  { table, columns }: CapturedTable,
  name: string,
): { cause: string; remedy: string } | undefined {
  const alter = `ALTER PUBLICATION ${quote(name)}`;
  const add = `${alter} ADD TABLE ${table.quoted}`;
  const published = listed === null ? undefined : (JSON.parse(listed) as string[]);
  const absent = columns.find((column) => published?.includes(column.name) === false);
  if (hasTable === 'f') return { cause: `is not in the publication ${name}`, remedy: add };
  if (hasAllKinds === 'f') {
    const remedy = `${alter} SET (publish = 'insert, update, delete, truncate')`;
    return { cause: `is in the publication ${name}, which leaves some kinds of change out`, remedy };
  }
  if (filter === null && !absent) return undefined;
  const cause = absent
    ? `has no column ${absent.name} in the publication ${name}`
    : `has only some rows in the publication ${name}`;
  return { cause, remedy: `${alter} DROP TABLE ${table.quoted}; ${add}` };
}
