// What the server and the table must be like, each with the statement that makes them so.

import { UsageError } from '@millrace/core';
import type { TextRow } from '../../database/dialect.ts';
import type { Session } from '../../database/session.ts';
import type { Table } from '../../database/table.ts';
import { quote } from '../describe.ts';
import { textDecoderOf } from './charsets.ts';
import { unreadable } from './row-layout.ts';
import { CASCADE } from './statements.ts';

export interface ServerFacts {
  readonly isMariaDb: boolean;
  readonly ignoresCase: boolean;
  /** Differs between the servers of a group. */
  readonly identity: string;
  /** The statement that tells where the binlog ends. */
  readonly showStatus: string;
  /** By collation. */
  readonly charsets: ReadonlyMap<number, string>;
}

/** Those that a server has. */
const NEEDED = {
  binlog_format: 'ROW',
  binlog_row_image: 'FULL',
  binlog_row_metadata: 'FULL',
  binlog_row_value_options: '',
  binlog_transaction_compression: 'OFF',
  log_bin_compress: 'OFF',
};
const ASKED = [...Object.keys(NEEDED), 'log_bin', 'log_slave_updates', 'log_replica_updates', 'read_only'];
const ABOUT = ['version', 'server_id', 'server_uuid', 'lower_case_table_names', 'binlog_storage_engine'];

export async function checkServer(session: Session): Promise<ServerFacts> {
  const { label } = session.server;
  const names = [...ASKED, ...ABOUT].map((name) => `'${name}'`).join();
  const rows = await session.query(`SHOW GLOBAL VARIABLES WHERE variable_name IN (${names})`);
  const settings = Object.fromEntries(rows as [string, string][]) as Partial<Record<string, string>>;
  const { version = '', binlog_row_metadata: metadata } = settings;
  const isMariaDb = version.includes('MariaDB');
  const needsOption = (fault: string, option: string): never => {
    throw new UsageError(
      `${label} ${fault}. For change capture, put ${option} under [mysqld] in its option file, and restart it`,
    );
  };
  if (metadata === undefined)
    throw new UsageError(`${label} is ${version}. Change capture needs MySQL 8 or MariaDB 10.5`);
  if (settings.log_bin !== 'ON') needsOption('keeps no binlog', 'log-bin');
  if (settings.binlog_storage_engine?.toLowerCase() === 'innodb') {
    throw new UsageError(
      `${label} keeps its binlog in InnoDB, which cannot be read by file and position. For change capture, take ` +
        'binlog_storage_engine out of its option file, and restart it',
    );
  }
  if (settings.read_only === 'ON' && (settings.log_replica_updates ?? settings.log_slave_updates) === 'OFF')
    needsOption(
      'is a replica that does not log what it replicates',
      isMariaDb ? 'log-slave-updates' : 'log-replica-updates',
    );
  const wrong = Object.entries(NEEDED).filter(([name, value]) => (settings[name] ?? value) !== value);
  if (wrong.length > 0) {
    const now = wrong.map(([name]) => `${name} = '${settings[name]}'`).join(' and ');
    const fixes = wrong.map(([name, value]) => `SET ${isMariaDb ? 'GLOBAL' : 'PERSIST'} ${name} = '${value}';`);
    throw new UsageError(
      `${label} has ${now}. For change capture, run ${fixes.join(' ')}${isMariaDb ? ' put the same in its option file,' : ''} ` +
        'and have the programs that write to it connect again',
    );
  }
  const [major, minor] = version.split('.').map(Number);
  // From 10.10 on, a collation of MariaDB can have an id for each character set.
  const collations = isMariaDb && major * 100 + minor >= 1010 ? 'collation_character_set_applicability' : 'collations';
  const charsets = await session.query(`SELECT id, character_set_name FROM information_schema.${collations}`);
  return {
    isMariaDb,
    ignoresCase: settings.lower_case_table_names !== '0',
    identity: settings.server_uuid ?? `server_id ${settings.server_id}`,
    showStatus: !isMariaDb && major * 100 + minor >= 802 ? 'SHOW BINARY LOG STATUS' : 'SHOW MASTER STATUS',
    charsets: new Map(charsets.map(([id, charset]) => [Number(id), charset!])),
  };
}

export async function checkTable(
  session: Session,
  table: Table,
  facts: ServerFacts,
  ignoresCascades: boolean,
): Promise<void> {
  const { quoted, schema, columns, isPlain } = table;
  const refuse = (fault: string): never => {
    throw new UsageError(`The table ${quoted} ${fault}`);
  };
  if (!isPlain) refuse(`has no transactions, and so no snapshots. Run ALTER TABLE ${quoted} ENGINE = InnoDB;`);
  for (const { name, declared, charset = 'binary' } of columns)
    if (/^vector|\/\*.*(mariadb-5\.3|COMPRESSED)/.test(declared) || !textDecoderOf(charset)) refuse(unreadable(name));

  const [[, , only, ignored]] = await granted(session, facts.showStatus, 'REPLICATION CLIENT ON *.*');
  if ((only && !only.split(',').includes(schema)) || ignored?.split(',').includes(schema))
    refuse(`is kept out of the binlog by binlog-${only ? 'do' : 'ignore'}-db. Change that in the server's option file`);

  const [[, definition]] = await granted(session, `SHOW CREATE TABLE ${quoted}`, `SELECT ON ${quoted}`);
  const lines = definition!.split('\n');
  if (lines.some((line) => /^\).* WITH SYSTEM VERSIONING/.test(line)))
    refuse('has system versioning, whose history is logged as rows');
  const cascade = lines.find((line) => line.startsWith('  CONSTRAINT') && CASCADE.test(line));
  if (cascade && !ignoresCascades) {
    refuse(
      `has a foreign key whose changes to it the binlog does not have: ${cascade.trim().replace(/,$/, '')}. Make that RESTRICT. ` +
        "Or, if it never takes effect, set ignoreCascades (in SQL, 'ignore-cascades' = 'true')",
    );
  }
}

/** Runs a statement that needs a privilege. */
export async function granted(session: Session, sql: string, privilege: string): Promise<TextRow[]> {
  const [[account]] = await session.query('SELECT current_user()');
  return session.query(sql).catch((error: Error) => {
    throw /\bdenied\b/.test(error.message) ? lacksPrivilege(session, account!, privilege) : error;
  });
}

export function lacksPrivilege({ server }: Session, account: string, privilege: string): UsageError {
  const at = account.lastIndexOf('@');
  const grantee = `${quote(account.slice(0, at))}@${quote(account.slice(at + 1))}`;
  return new UsageError(`${account} lacks a privilege on ${server.label}. Run GRANT ${privilege} TO ${grantee};`);
}
