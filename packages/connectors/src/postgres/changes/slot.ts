// A replication slot makes the server keep its log from a position on.

import { setTimeout as sleep } from 'node:timers/promises';
import { OutageError, type SourceContext, UsageError } from '@millrace/core';
import { lostTrack } from '../../change-capture/captured-table.ts';
import type { Session } from '../../database/session.ts';
import { needsSetting } from './checks.ts';
import { formatLsn, parseLsn } from './lsn.ts';

const POLL_MS = 50;
/** How often to look whether the reader that had a slot has gone. */
const POLLS_FOR_READER = 100;
const SLOW_MS = 5000;

const SLOT = `
  SELECT confirmed_flush_lsn, active_pid, wal_status, plugin = 'pgoutput' AND database = current_database()
  FROM pg_replication_slots WHERE slot_name = $1`;

interface SlotState {
  readonly position: bigint;
  readonly reader: string | null;
  readonly isLost: boolean;
  readonly isSuitable: boolean;
}

export const dropStatement = (name: string): string => `SELECT pg_drop_replication_slot('${name}')`;

export async function requireRoomForSlot(session: Session): Promise<void> {
  const [[most, used]] = await session.query(
    "SELECT current_setting('max_replication_slots'), count(*) FROM pg_replication_slots",
  );
  if (Number(used) < Number(most)) return;
  const now = `${most}, and none is free (pg_replication_slots lists them, and pg_drop_replication_slot drops one)`;
  throw needsSetting(session, 'max_replication_slots', now, String(Number(most) + 10));
}

/** Makes the slot, or moves one that is there to the present. Gives its position. */
export async function claimSlot(session: Session, name: string, { signal, warn }: SourceContext): Promise<bigint> {
  const { label } = session.server;
  const found = await findFree(session, name, signal);
  if (found && !found.isSuitable)
    throw new UsageError(`The replication slot ${name} of ${label} is for another database or plugin. Name another`);
  if (found?.reader)
    throw new UsageError(
      `The replication slot ${name} of ${label} is being read by process ${found.reader}. Name another`,
    );
  const slow = setTimeout(
    warn,
    SLOW_MS,
    `The replication slot ${name} waits for the open transactions of ${label} to end`,
  );
  try {
    if (found?.isLost) await session.query(dropStatement(name));
    if (found && !found.isLost) {
      // Those may be older than the publication.
      await outlastTransactions(session, signal);
      await session.query('SELECT pg_replication_slot_advance($1, pg_current_wal_lsn())', [name]);
    } else {
      await requireRoomForSlot(session);
      await session.query("SELECT pg_create_logical_replication_slot($1, 'pgoutput')", [name]);
    }
    await outlastTransactions(session, signal);
  } finally {
    clearTimeout(slow);
  }
  return (await find(session, name))!.position;
}

/** A transaction shows in snapshots a moment after it is in the log. Those before a slot's position must all show. */
export async function outlastTransactions(session: Session, signal: AbortSignal): Promise<void> {
  const [[id]] = await session.query('SELECT pg_current_xact_id()');
  const haveEnded = 'SELECT pg_snapshot_xmin(pg_current_snapshot()) > $1::xid8';
  while ((await session.query(haveEnded, [id]))[0][0] === 'f') await sleep(POLL_MS, undefined, { signal });
}

/** Asked for an earlier position than the slot's, the server would start at the slot's without a word. */
export async function requireLogFrom(session: Session, name: string, offset: bigint): Promise<void> {
  const slot = await find(session, name);
  const subject = `The replication slot ${name} of ${session.server.label}`;
  const lost = `so the changes since ${formatLsn(offset)} are lost`;
  if (!slot) throw lostTrack(`${subject} is gone, ${lost}`);
  if (slot.isLost) throw lostTrack(`${subject} had its log removed, as max_slot_wal_keep_size allows, ${lost}`);
  if (slot.position > offset) {
    throw lostTrack(
      `${subject} has moved on to ${formatLsn(slot.position)}, ${lost}. ` +
        'Another job has read it, or this one went on after the checkpoint or savepoint that it is now started from',
    );
  }
}

/** The server takes a moment to notice that a reader has gone. */
export async function untilFree(session: Session, name: string, signal: AbortSignal): Promise<void> {
  const reader = (await findFree(session, name, signal))?.reader;
  if (!reader) return;
  throw new OutageError(
    `The replication slot ${name} of ${session.server.label} is being read by process ${reader}. ` +
      'Each captured table of each job needs a slot of its own',
  );
}

export async function dropSlot(session: Session, name: string): Promise<void> {
  if (await findFree(session, name, undefined)) await session.query(dropStatement(name));
}

async function findFree(
  session: Session,
  name: string,
  signal: AbortSignal | undefined,
): Promise<SlotState | undefined> {
  for (let polls = 0; ; polls++) {
    const slot = await find(session, name);
    if (!slot?.reader || polls === POLLS_FOR_READER) return slot;
    await sleep(POLL_MS, undefined, { signal });
  }
}

async function find(session: Session, name: string): Promise<SlotState | undefined> {
  const [row] = await session.query(SLOT, [name]);
  if (!row) return undefined;
  const [position, reader, status, isSuitable] = row;
  return { position: parseLsn(position ?? '0/0'), reader, isLost: status === 'lost', isSuitable: isSuitable === 't' };
}
