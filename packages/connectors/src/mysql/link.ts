import { promisify } from 'node:util';
import { ByteWriter, UsageError } from '@millrace/core';
import type { Socket } from 'node:net';
import { type EncodedRows, writeCell } from '../database/cells.ts';
import type { Link } from '../database/dialect.ts';
import { readerCache } from '../database/from-bytes.ts';
import type { Server } from '../database/server.ts';
import { binaryRowReader } from './binary-rows.ts';
import { connectMysql } from './connect.ts';
import { execute, executeMessage, type ParameterKind, type RowsHandler } from './execute.ts';
import { insert } from './insert.ts';

/** A server holds 16,382 for all its clients. */
const MOST_STATEMENTS = 32;
/** The longest that the server allows. It would otherwise give up on a scan after a minute of backpressure. */
const PATIENCE = 'SET net_write_timeout = 31536000';

interface Statement {
  readonly id: number;
  readonly parameterCount: number;
  close(): void;
}

export async function openLink(server: Server, signal: AbortSignal): Promise<Link> {
  const { LRUCache } = await import('lru-cache');
  const flags = ['-LOCAL_FILES', '-CLIENT_QUERY_ATTRIBUTES'];
  const connection = await connectMysql(server, signal, { rowsAsArray: true, flags });
  const prepare = promisify(connection.prepare.bind(connection)) as unknown as (sql: string) => Promise<Statement>;
  const statements = new LRUCache<string, Statement>({
    max: MOST_STATEMENTS,
    dispose: (statement) => statement.close(),
  });
  const { stream } = connection as unknown as { stream: Socket };
  const readerOf = readerCache(binaryRowReader);
  let isOpen = true;
  connection.on('error', () => (isOpen = false)).on('end', () => (isOpen = false));

  const query: Link['query'] = async (sql, parameters) => {
    const values = parameters.map((value) => (value instanceof Uint8Array ? Buffer.from(value) : value));
    const [rows] = await (values.length > 0
      ? connection.promise().execute(sql, values)
      : connection.promise().query(sql));
    const all = Array.isArray(rows) ? (rows as (string | number | Buffer | null)[][]) : [];
    return all.map((row) => row.map((value) => value?.toString() ?? null));
  };

  async function ready(
    sql: string,
    kinds: readonly ParameterKind[],
    rows: EncodedRows,
    handlerOf?: RowsHandler,
  ): Promise<() => Promise<void>> {
    const statement = statements.get(sql) ?? (await prepare(sql));
    statements.set(sql, statement);
    const surplus = kinds.length * rows.starts.length - statement.parameterCount;
    if (surplus !== 0)
      throw new UsageError(`A statement has too ${surplus > 0 ? 'many' : 'few'} parameters for its question marks`);
    const message = executeMessage(statement.id, kinds, rows);
    return () => execute(connection, message, handlerOf);
  }

  await query(PATIENCE, []);
  const [[maxBytes, logsStatements]] = await query(
    "SELECT @@max_allowed_packet, @@log_bin AND @@binlog_format = 'STATEMENT'",
    [],
  );
  return {
    maxBytes: Number(maxBytes),
    isOpen: () => isOpen,
    query,
    async read(sql, parameters, columns, onRow) {
      const out = new ByteWriter();
      for (const value of parameters) writeCell(out, value);
      const kinds = parameters.map((value) => (value instanceof Uint8Array ? 'bytes' : 'text'));
      const send = await ready(sql, kinds, { cells: out.written(), starts: [0] }, (types) => {
        const readRow = readerOf(columns, types);
        return (bytes, start, end) => onRow(readRow(bytes, start), end - start);
      });
      return send();
    },
    pause: () => stream.pause(),
    resume: () => stream.resume(),
    async begin() {
      // It locks no gaps between keys, over which parallel writers would deadlock. A log of statements rules it out.
      if (logsStatements === '0') await query('SET TRANSACTION ISOLATION LEVEL READ COMMITTED', []);
      await query('BEGIN', []);
    },
    insert: (target, rows) => insert(ready, target, rows),
  };
}
