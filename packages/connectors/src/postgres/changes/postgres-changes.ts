import { randomUUID } from 'node:crypto';
import { inspect } from 'node:util';
import { type Source, toFailure, UsageError } from '@millrace/core';
import type { ChangeLog } from '../../change-capture/change-log.ts';
import {
  CHANGE_OPTIONS,
  type ChangeOptions,
  type ChangeReading,
  changeSource,
} from '../../change-capture/change-source.ts';
import { AS_CHANGES, type Change } from '../../change-capture/change.ts';
import { type Server, toServer } from '../../database/server.ts';
import { withSession } from '../../database/session.ts';
import { type DatabaseRow, isName } from '../../database/table.ts';
import { POSTGRES } from '../dialect.ts';
import { checkServer, checkTable } from './checks.ts';
import { openLogReader, type Setup } from './log-reader.ts';
import { formatLsn } from './lsn.ts';
import { ensurePublication, usualPublication } from './publication.ts';
import { claimSlot, dropSlot, dropStatement, requireRoomForSlot } from './slot.ts';

export interface PostgresChangesOptions extends ChangeOptions {
  /** The replication slot, which is made if it is not there. By default each job has a new one. */
  readonly slot?: string;
  /** It is made if it is not there. By default there is one for each table. */
  readonly publication?: string;
}

/** The rows of a table, and then its changes as they are committed. `Row` is not checked. */
export function postgresChanges<Row = DatabaseRow>(options: PostgresChangesOptions): Source<Change<Row>> {
  return capturePostgres(options, AS_CHANGES, 'postgresChanges()') as Source<Change<Row>>;
}

export function capturePostgres<T>(options: PostgresChangesOptions, reading: ChangeReading<T>, who: string): Source<T> {
  const server = toServer(POSTGRES, options, [...CHANGE_OPTIONS, 'slot', 'publication'], who);
  const { slot, publication } = options;
  if (slot !== undefined && !(typeof slot === 'string' && /^[a-z\d_]{1,63}$/.test(slot)))
    throw new UsageError(`The slot of ${who} is named by up to 63 small letters, digits and _, not ${inspect(slot)}`);
  if (publication !== undefined && !(isName(publication) && Buffer.byteLength(publication) < 64))
    throw new UsageError(`The publication of ${who} is a name of up to 63 bytes, not ${inspect(publication)}`);
  return changeSource(server, postgresLog(server, options, !reading.remembersRows), options, reading, who);
}

function postgresLog(server: Server, options: PostgresChangesOptions, needsWholeRows: boolean): ChangeLog<Setup> {
  /** By name. A slot is of use for as long as there is a checkpoint that needs it. */
  const held = new Map<string, 'until the end' | 'until the end, unless a checkpoint is stored' | 'for good'>();
  const howToDrop = (slot: string): string =>
    `the replication slot ${slot} makes ${server.label} keep its log, until the disk is full. To drop it: ${dropStatement(slot)};`;

  return {
    has: ({ isGenerated }) => !isGenerated,

    async prepare(session, captured, context) {
      await checkServer(session);
      const tableId = await checkTable(session, captured.table, needsWholeRows);
      const publication = options.publication ?? usualPublication(captured.table);
      await ensurePublication(session, captured, publication, options.publication === undefined);
      const channel = `millrace_${randomUUID().replaceAll('-', '')}`;
      const own = `millrace_${context.owner}`;
      if (context.checkpoints === 'nowhere') {
        await requireRoomForSlot(session);
        return { setup: { slot: own, publication, tableId, channel } };
      }
      // A job that cannot be resumed leaves a named slot to the one that can.
      const outlivesJob = context.checkpoints !== 'in memory';
      const slot = outlivesJob ? (options.slot ?? own) : own;
      if (slot === own) held.set(slot, outlivesJob ? 'until the end, unless a checkpoint is stored' : 'until the end');
      const offset = await claimSlot(session, slot, context);
      if (slot !== own) held.set(slot, 'for good');
      if (!outlivesJob) context.warn(`If this process is killed, ${howToDrop(slot)}`);
      return { setup: { slot, publication, tableId, channel }, position: { offset } };
    },

    open: (session, captured, from, signal) => openLogReader(session, captured, from, needsWholeRows, signal),

    async acknowledge({ slot, channel }, { offset }, { signal }) {
      if (held.get(slot) !== 'until the end') held.set(slot, 'for good');
      await withSession(server, signal, (session) =>
        session.query('SELECT pg_notify($1, $2)', [channel, formatLsn(offset)]),
      );
    },

    async ended({ warn }) {
      for (const [slot, howLong] of held) {
        held.delete(slot);
        if (howLong === 'for good') {
          warn(`So that this job can be resumed, ${howToDrop(slot)}`);
          continue;
        }
        await withSession(server, undefined, (session) => dropSlot(session, slot)).catch((error: unknown) =>
          warn(`${toFailure(error).message}. So ${howToDrop(slot)}`),
        );
      }
    },
  };
}
