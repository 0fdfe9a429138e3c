// Version 1 of the protocol of pgoutput, which sends each transaction whole, once it is committed.

import type { LogEntry, Transaction } from '../../change-capture/capture.ts';
import type { CapturedTable } from '../../change-capture/captured-table.ts';
import { type TextParser, textParser } from '../../database/from-text.ts';
import type { Session } from '../../database/session.ts';
import type { DatabaseRow } from '../../database/table.ts';
import { describeTypes } from '../describe.ts';

const [KEEPALIVE, BEGIN, COMMIT, RELATION, INSERT, UPDATE, DELETE, TRUNCATE] = Buffer.from('kBCRIUDT');
const [KEY_ONLY, NEW_ROW, TEXT, NULL] = Buffer.from('KNtn');
/** Where pgoutput's message starts in the stream's. */
const START = 25;
export const EPOCH_MS = Date.UTC(2000, 0, 1);

interface Field {
  readonly name: string;
  readonly isKey: boolean;
  /** None if the column is not read. */
  readonly parse?: TextParser;
}

export class PgOutput {
  private transaction: Transaction | undefined;
  private fields: readonly Field[] = [];
  private emptyRow: DatabaseRow = {};
  private message: Buffer = Buffer.alloc(0);
  private at = 0;
  private readonly session: Session;
  private readonly captured: CapturedTable;
  private readonly tableId: number;
  private readonly needsWholeRows: boolean;

  constructor(session: Session, captured: CapturedTable, tableId: number, needsWholeRows: boolean) {
    this.session = session;
    this.captured = captured;
    this.tableId = tableId;
    this.needsWholeRows = needsWholeRows;
  }

  async decode(messages: readonly Buffer[]): Promise<LogEntry[]> {
    const entries: LogEntry[] = [];
    const reach = (offset: bigint): unknown => entries.push({ kind: 'position', position: { offset } });
    for (const message of messages) {
      const [type, transaction] = [message[START], this.transaction!];
      [this.message, this.at] = [message, START + 5];
      if (message[0] === KEEPALIVE) {
        if (!this.transaction) reach(message.readBigUInt64BE(1));
      } else if (type === BEGIN) {
        const committedAt = EPOCH_MS + Number(message.readBigInt64BE(START + 9) / 1000n);
        this.transaction = {
          offset: message.readBigUInt64BE(START + 1),
          committedAt,
          id: message.readUInt32BE(START + 17),
        };
      } else if (type === COMMIT) {
        this.transaction = undefined;
        reach(message.readBigUInt64BE(START + 10));
      } else if (type === TRUNCATE) {
        const ids = Array.from({ length: message.readUInt32BE(START + 1) }, (_, i) =>
          message.readUInt32BE(START + 6 + 4 * i),
        );
        if (ids.includes(this.tableId)) entries.push({ kind: 'truncate', transaction });
      } else if (type === INSERT || type === UPDATE || type === DELETE || type === RELATION) {
        if (message.readUInt32BE(START + 1) !== this.tableId) continue;
        if (type === RELATION) await this.readRelation();
        else entries.push(this.readChange(type, transaction));
      }
    }
    return entries;
  }

  private readChange(type: number, transaction: Transaction): LogEntry {
    const before = this.message[this.at] === NEW_ROW ? undefined : this.readRow(undefined);
    const after = type === DELETE ? undefined : this.readRow(before);
    // Without REPLICA IDENTITY FULL, an update that keeps its key has no old row.
    return { kind: 'row', before: type === UPDATE ? (before ?? after) : before, after, transaction };
  }

  /** A large value that an update did not change is left out of the new row. */
  private readRow(before: DatabaseRow | undefined): DatabaseRow {
    const { message } = this;
    const isKeyOnly = message[this.at] === KEY_ONLY;
    const row = { ...this.emptyRow };
    this.at += 3;
    for (const { name, isKey, parse } of this.fields) {
      const kind = message[this.at++];
      const start = this.at + 4;
      if (kind === TEXT) this.at = start + message.readUInt32BE(this.at);
      if (!parse || (isKeyOnly && !isKey)) continue;
      row[name] =
        kind === TEXT ? parse(message.toString('utf8', start, this.at)) : kind === NULL ? null : before?.[name];
    }
    return row;
  }

  private async readRelation(): Promise<void> {
    const { message, session, captured } = this;
    const text = (): string => message.toString('utf8', this.at, (this.at = message.indexOf(0, this.at) + 1) - 1);
    const int32 = (): number => message.readInt32BE((this.at += 4) - 4);
    text();
    text();
    const identity = String.fromCharCode(message[this.at]);
    if (identity !== 'f' && (this.needsWholeRows || identity !== 'd'))
      throw captured.cannotGoOn('had its REPLICA IDENTITY changed, so the log lacks its old rows');
    const logged = Array.from({ length: message.readUInt16BE((this.at += 3) - 2) }, () => ({
      isKey: message[this.at++] === 1,
      name: text(),
      id: int32() >>> 0,
      modifier: int32(),
    }));
    const ids = logged.map(({ id }) => id);
    const types = await describeTypes(session, ids);
    const declared = await session.query(
      'SELECT format_type(id, modifier) FROM unnest($1::oid[], $2::int[]) AS t(id, modifier)',
      [`{${ids.join()}}`, `{${logged.map(({ modifier }) => modifier).join()}}`],
    );
    const columns = logged.map((column, at) => ({ ...column, type: types[at].type, declared: declared[at][0]! }));
    const read = captured.select(columns);
    // Whole old rows do not show which columns are the key, so the catalog is asked.
    const table = await session.server.dialect.describe(session, [captured.table.schema, captured.table.name]);
    if (table) captured.requireSameKey(table);
    this.fields = columns.map((column) => ({
      ...column,
      parse: read.includes(column) ? textParser(column.type) : undefined,
    }));
    this.emptyRow = Object.fromEntries(read.map(({ name }) => [name, undefined]));
  }
}

export function asksForReply(message: Buffer): boolean {
  return message[0] === KEEPALIVE && message[17] === 1;
}
