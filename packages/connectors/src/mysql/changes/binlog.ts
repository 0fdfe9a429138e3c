// The binlog's events, as transactions and the positions between them.

import type { LogEntry, LogPosition } from '../../change-capture/capture.ts';
import { type CapturedTable, lostTrack } from '../../change-capture/captured-table.ts';
import { EventReader } from './event-reader.ts';
import { OpenTransaction } from './open-transaction.ts';
import { inSameFile, toOffset } from './positions.ts';
import { effectOf, type Watched } from './statements.ts';
import { isRowsEvent, type TableEvents } from './table-events.ts';

const EVENT = {
  ...{ QUERY: 2, ROTATE: 4, FORMAT: 15, XID: 16, LOAD: 18, TABLE_MAP: 19, INCIDENT: 26, GTID: 33, ANONYMOUS_GTID: 34 },
  ...{ XA_PREPARE: 38, COMPRESSED_TRANSACTION: 40, TAGGED_GTID: 42, MARIADB_GTID: 162, COMPRESSED_QUERY: 165 },
  ...{ ROWS_FRAGMENT: 172 },
};
const STARTS = [EVENT.GTID, EVENT.ANONYMOUS_GTID, EVENT.TAGGED_GTID, EVENT.MARIADB_GTID];
/** With MySQL's and MariaDB's lists of earlier transactions, and MariaDB's checkpoint. A snapshot may end after them. */
const FILE_HEADS = [EVENT.FORMAT, 35, 163, 161];
const UNREADABLE = new Map([
  [EVENT.INCIDENT, 'an incident, by which it says that it lacks changes'],
  [EVENT.COMPRESSED_TRANSACTION, 'a transaction of a session with binlog_transaction_compression = ON'],
  [EVENT.COMPRESSED_QUERY, 'a statement that was logged with log_bin_compress = ON'],
  [EVENT.ROWS_FRAGMENT, 'rows in fragments, since they are larger than binlog_row_event_fragment_threshold'],
]);
const [HEADER_SIZE, CHECKSUM_SIZE] = [19, 4];
const [STANDS_ALONE, IS_PREPARED_XA] = [1, 64];

const secondsOf = (event: Buffer): number => event.readUInt32LE(0);
const endOf = (event: Buffer): number => event.readUInt32LE(13);

export class Binlog {
  private position: LogPosition;
  private open: OpenTransaction | undefined;
  private checksumSize = 0;
  private entries: LogEntry[] = [];
  private readonly tableEvents: TableEvents;
  private readonly captured: CapturedTable;
  private readonly watched: Watched;

  constructor(from: LogPosition, tableEvents: TableEvents, captured: CapturedTable, watched: Watched) {
    this.position = from;
    this.tableEvents = tableEvents;
    this.captured = captured;
    this.watched = watched;
  }

  async decode(events: readonly Buffer[]): Promise<LogEntry[]> {
    const entries = (this.entries = []);
    for (const event of events) {
      const type = event[4];
      const body = new EventReader(event.subarray(0, event.length - this.checksumSize), HEADER_SIZE);
      const learning = type === EVENT.TABLE_MAP && this.tableEvents.readTableMap(body);
      if (learning) await learning;
      else if (isRowsEvent(type)) this.readRows(type, body);
      else if (STARTS.includes(type)) this.start(type, event, body);
      else if (type === EVENT.XID || type === EVENT.XA_PREPARE) this.commit(event);
      else if (type === EVENT.QUERY || type === EVENT.LOAD) this.readStatement(type, event, body);
      else if (type === EVENT.ROTATE) this.rotate(body);
      else if (type === EVENT.FORMAT) this.enterFile(event);
      else if (UNREADABLE.has(type)) throw lostTrack(`The binlog has ${UNREADABLE.get(type)}`);
      if (!this.open && FILE_HEADS.includes(type)) this.passOver(event);
    }
    return entries;
  }

  private start(type: number, event: Buffer, body: EventReader): void {
    this.abandon();
    const hasMicroseconds = type < EVENT.TAGGED_GTID && body.bytes.length >= HEADER_SIZE + 50;
    const microseconds = hasMicroseconds && BigInt.asUintN(55, body.bytes.readBigUInt64LE(HEADER_SIZE + 42));
    this.open = new OpenTransaction({
      offset: inSameFile(this.position.offset, endOf(event) - event.length),
      committedAt: microseconds ? Number(microseconds / 1000n) : secondsOf(event) * 1000,
    });
    if (type !== EVENT.MARIADB_GTID) return;
    this.open.hasBegun = !(event[HEADER_SIZE + 12] & STANDS_ALONE);
    this.open.isXa = (event[HEADER_SIZE + 12] & IS_PREPARED_XA) > 0;
  }

  private readRows(type: number, body: EventReader): void {
    const open = this.open!;
    const changes = this.tableEvents.readRows(type, body, open.transaction);
    if (changes.length === 0) return;
    if (open.isXa)
      throw this.captured.cannotGoOn('was changed in an XA transaction, which is logged before it commits');
    open.add(changes, body.bytes.length, this.entries);
  }

  private readStatement(type: number, event: Buffer, body: EventReader): void {
    const open = this.open!;
    body.skip(8);
    const [databaseLength, , statusLength] = [body.unsigned(1), body.skip(2), body.unsigned(2)];
    body.skip(statusLength + (type === EVENT.LOAD ? 13 : 0));
    const [database, statement] = [body.text(databaseLength + 1).slice(0, -1), body.rest().toString()];
    if (statement === 'BEGIN' || statement.startsWith('XA START')) {
      [open.hasBegun, open.isXa] = [true, statement !== 'BEGIN'];
      return;
    }
    if (statement === 'ROLLBACK') this.abandon();
    if (statement.startsWith('ROLLBACK TO') && open.hasChanges)
      throw this.captured.cannotGoOn('was changed in a transaction whose rollback to a savepoint is in the binlog');
    const effect = statement === 'COMMIT' ? undefined : effectOf(statement, database, this.watched);
    if (effect === 'truncates') open.add([{ kind: 'truncate', transaction: open.transaction }], 0, this.entries);
    else if (effect) throw this.captured.cannotGoOn(effect.fault);
    if (!open.hasBegun || statement === 'COMMIT' || statement === 'ROLLBACK') this.commit(event);
  }

  private commit(event: Buffer): void {
    this.open?.release(this.entries);
    this.open = undefined;
    this.moveTo({ ...this.position, offset: inSameFile(this.position.offset, endOf(event)) });
  }

  private passOver(event: Buffer): void {
    const offset = inSameFile(this.position.offset, endOf(event));
    if (offset > this.position.offset) this.moveTo({ ...this.position, offset });
  }

  private abandon(): void {
    if (this.open?.hasReleased)
      throw this.captured.cannotGoOn('was changed in a large transaction that is in the binlog without its commit');
    this.open = undefined;
  }

  private rotate(body: EventReader): void {
    this.abandon();
    const place = Number(body.take(8).readBigUInt64LE());
    const offset = toOffset(body.rest().toString(), place);
    if (offset !== this.position.offset) this.moveTo({ offset });
  }

  /** The first event of a file, which also comes when reading starts in its middle. */
  private enterFile(event: Buffer): void {
    const { offset, stamp = secondsOf(event) } = this.position;
    if (stamp !== secondsOf(event))
      throw lostTrack("The binlog was reset, or is another server's: its file is not the one that was read");
    this.checksumSize = event[event.length - CHECKSUM_SIZE - 1] === 1 ? CHECKSUM_SIZE : 0;
    this.moveTo({ offset, stamp });
  }

  private moveTo(position: LogPosition): void {
    if (position.offset < this.position.offset)
      throw lostTrack('The binlog was reset, or has a file of more than 4 GiB');
    this.entries.push({ kind: 'position', position: (this.position = position) });
  }
}
