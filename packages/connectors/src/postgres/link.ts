import type { Link, TextRow } from '../database/dialect.ts';
import { textParser } from '../database/from-text.ts';
import type { Server } from '../database/server.ts';
import { connectPostgres } from './connect.ts';

export async function openLink(server: Server, signal: AbortSignal): Promise<Link> {
  const client = await connectPostgres(server, signal);
  const query: Link['query'] = async (text, values) =>
    (await client.query<TextRow>({ text, values: [...values], rowMode: 'array' })).rows;
  return {
    query,
    async rows(sql, parameters, columns) {
      const parsers = columns.map(({ type }) => textParser(type));
      return (await query(sql, parameters)).map((row) =>
        Object.fromEntries(row.map((text, at) => [columns[at].name, text === null ? null : parsers[at](text)])),
      );
    },
  };
}
