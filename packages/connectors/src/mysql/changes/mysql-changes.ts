import { randomInt } from 'node:crypto';
import { inspect } from 'node:util';
import { requireCount, type Source, UsageError } from '@millrace/core';
import type { ChangeLog } from '../../change-capture/change-log.ts';
import {
  CHANGE_OPTIONS,
  type ChangeOptions,
  type ChangeReading,
  changeSource,
} from '../../change-capture/change-source.ts';
import { AS_CHANGES, type Change } from '../../change-capture/change.ts';
import { toServer } from '../../database/server.ts';
import type { DatabaseRow } from '../../database/table.ts';
import { MYSQL } from '../dialect.ts';
import { checkServer, checkTable } from './checks.ts';
import { endOfLog, openLogReader, type Setup } from './log-reader.ts';

export interface MysqlChangesOptions extends ChangeOptions {
  /** By which the server tells its replicas apart. By default it is drawn at random. */
  readonly serverId?: number;
  /** Captures a table with a foreign key that cascades. What the cascade changes is missed. */
  readonly ignoreCascades?: boolean;
}

/** The rows of a table, and then its changes as they are committed. `Row` is not checked. */
export function mysqlChanges<Row = DatabaseRow>(options: MysqlChangesOptions): Source<Change<Row>> {
  return captureMysql(options, AS_CHANGES, 'mysqlChanges()') as Source<Change<Row>>;
}

export function captureMysql<T>(options: MysqlChangesOptions, reading: ChangeReading<T>, who: string): Source<T> {
  const server = toServer(MYSQL, options, [...CHANGE_OPTIONS, 'serverId', 'ignoreCascades'], who);
  const { serverId, ignoreCascades = false } = options;
  if (serverId !== undefined) requireCount(serverId, `The serverId of ${who}`, 2 ** 32 - 1);
  if (typeof ignoreCascades !== 'boolean')
    throw new UsageError(`The ignoreCascades of ${who} is true or false, not ${inspect(ignoreCascades)}`);

  const log: ChangeLog<Setup> = {
    async prepare(session, { table }) {
      const facts = await checkServer(session);
      await checkTable(session, table, facts, ignoreCascades);
      const { file, offset } = await endOfLog(session, facts);
      return { setup: { identity: facts.identity, baseName: file.replace(/\.\d+$/, '') }, position: { offset } };
    },
    open: (session, captured, from, signal) =>
      openLogReader(
        session,
        captured,
        from,
        { serverId: serverId ?? randomInt(2 ** 30, 2 ** 31), ignoreCascades },
        signal,
      ),
  };
  return changeSource(server, log, options, reading, who);
}
