// What the server and the table must be like, each with the statement that makes them so.

import { UsageError } from '@millrace/core';
import type { Session } from '../../database/session.ts';
import type { Table } from '../../database/table.ts';
import { quote } from '../describe.ts';

const SERVER = `
  SELECT current_setting('server_version_num')::int >= 130000, pg_is_in_recovery(), current_setting('wal_level'),
    current_setting('max_wal_senders'), current_setting('synchronous_standby_names'), current_user,
    EXISTS (SELECT FROM pg_roles WHERE rolname = current_user AND (rolsuper OR rolreplication)
      OR rolname = 'rds_replication' AND pg_has_role(oid, 'member'))`;

const TABLE = `
  SELECT oid, relkind = 'p' OR EXISTS (SELECT FROM pg_inherits WHERE inhparent = c.oid), relpersistence = 'p',
    relreplident, row_security_active(oid), has_table_privilege(oid, 'SELECT'), current_user,
    EXISTS (SELECT FROM pg_constraint WHERE conrelid = c.oid AND contype = 'p' AND condeferrable),
    current_setting('server_version_num')::int >= 180000
  FROM pg_class c WHERE oid = $1::regclass`;

export function needsSetting({ server }: Session, name: string, now: string, needed: string): UsageError {
  return new UsageError(
    `${server.label} has ${name} = ${now}. For change capture, run ALTER SYSTEM SET ${name} = ${needed}; ` +
      'and restart the server',
  );
}

export async function checkServer(session: Session): Promise<void> {
  const { label } = session.server;
  const [[isRecent, isStandby, level, senders, standbys, user, mayReplicate]] = (await session.query(
    SERVER,
  )) as string[][];
  if (isRecent === 'f') throw new UsageError(`${label} is older than version 13, which change capture needs`);
  if (isStandby === 't') throw new UsageError(`${label} is a standby. Capture changes from its primary`);
  if (level !== 'logical') throw needsSetting(session, 'wal_level', level, 'logical');
  if (senders === '0') throw needsSetting(session, 'max_wal_senders', senders, '10');
  // A reader confirms only at checkpoints, and every commit on the server would wait for that.
  if (standbys.includes('*')) {
    throw new UsageError(
      `${label} has synchronous_standby_names = '${standbys}', and would take this job for a standby. Name the real ` +
        "ones: run ALTER SYSTEM SET synchronous_standby_names = '…'; and SELECT pg_reload_conf();",
    );
  }
  if (mayReplicate === 'f')
    throw new UsageError(`${user} may not read the log of ${label}. Run ALTER ROLE ${quote(user)} REPLICATION;`);
}

/** Gives its OID. */
export async function checkTable(
  session: Session,
  { quoted, columns }: Table,
  needsWholeRows: boolean,
): Promise<number> {
  const [facts] = (await session.query(TABLE, [quoted])) as string[][];
  const [id, hasParts, isLogged, identity, isFiltered, mayRead, user, isDeferrable, isFrom18] = facts;
  const refuse = (fault: string): never => {
    throw new UsageError(`The table ${quoted} ${fault}`);
  };
  if (hasParts === 't')
    refuse('has partitions or children, and the log does not show their rows coming and going. Capture each by itself');
  if (isLogged === 'f') refuse(`is not in the log. Run ALTER TABLE ${quoted} SET LOGGED;`);
  if (isDeferrable === 't') refuse('has a deferrable primary key, so two of its rows can have one key in the log');
  if (mayRead === 'f') refuse(`may not be read by ${user}. Run GRANT SELECT ON ${quoted} TO ${quote(user)};`);
  if (isFiltered === 't') refuse(`has row security, and its log has none. Run ALTER ROLE ${quote(user)} BYPASSRLS;`);
  const generated = columns.find(({ isGenerated }) => isGenerated);
  // Before whole old rows are asked for, and before the publication is made: the two together would stop its writers.
  if (generated && isFrom18 === 't' && (needsWholeRows || identity !== 'd')) {
    refuse(
      `has the generated column ${generated.name}. From version 18 on, PostgreSQL refuses every UPDATE and DELETE of ` +
        'such a table once it is published with REPLICA IDENTITY FULL. Keep its REPLICA IDENTITY DEFAULT, and capture ' +
        "it in SQL with 'changelog-mode' = 'upsert'",
    );
  }
  if (identity !== 'f' && (needsWholeRows || identity !== 'd'))
    refuse(`does not log its old rows. Run ALTER TABLE ${quoted} REPLICA IDENTITY FULL;`);
  return Number(id);
}
