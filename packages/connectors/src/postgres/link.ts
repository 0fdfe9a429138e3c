import type { Link, TextRow } from '../database/dialect.ts';
import type { Server } from '../database/server.ts';
import { connectPostgres } from './connect.ts';
import { insert } from './insert.ts';
import { selector } from './select.ts';

/** In a COPY, bytes travel as hex, which must fit in a string. */
const MAX_BYTES = 200 * 2 ** 20;

export async function openLink(server: Server, signal: AbortSignal): Promise<Link> {
  const client = await connectPostgres(server, signal);
  const { stream } = client.connection;
  let isOpen = true;
  client.on('error', () => (isOpen = false));
  // A text with several statements gives a list of results, and no rows.
  const query: Link['query'] = async (text, values) =>
    (await client.query<TextRow>({ text, values: [...values], rowMode: 'array' })).rows ?? [];
  return {
    maxBytes: MAX_BYTES,
    isOpen: () => isOpen,
    query,
    read: selector(client),
    pause: () => stream.pause(),
    resume: () => stream.resume(),
    begin: (checksAtOnce) =>
      query(`BEGIN ISOLATION LEVEL READ COMMITTED${checksAtOnce ? '; SET CONSTRAINTS ALL IMMEDIATE' : ''}`, []),
    insert: (target, rows) => insert(client, target, rows),
  };
}
