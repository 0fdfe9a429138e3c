// Reads and writes through the REST server's JSON, which the connector does not use for rows.

import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { expect, onTestFinished } from 'vitest';

/** Keys and values have one character for each byte. */
export type Rows = Record<string, Record<string, string>>;

const HEADERS = { accept: 'application/json', 'content-type': 'application/json' };

export async function putRows(url: string, table: string, rows: Rows) {
  const Row = Object.entries(rows).map(([key, cells]) => ({
    key: btoa(key),
    Cell: Object.entries(cells).map(([column, value]) => ({ column: btoa(column), $: btoa(value) })),
  }));
  const reply = await fetch(`${url}/${table}/row`, { method: 'PUT', headers: HEADERS, body: JSON.stringify({ Row }) });
  expect(reply.status, await reply.text()).toBe(200);
}

export async function storedRows(url: string, table: string, family: string): Promise<Rows> {
  const { Row }: any = await (await fetch(`${url}/${table}/*?column=${family}`, { headers: HEADERS })).json();
  const cellsOf = (row: any) => Object.fromEntries(row.Cell.map((cell: any) => [atob(cell.column), atob(cell.$)]));
  return Object.fromEntries(Row.map((row: any) => [atob(row.key), cellsOf(row)]));
}

export interface Passing {
  method: string;
  path: string;
  body: Buffer;
  /** Hands the request to the server. */
  forward: (path?: string) => Promise<Response>;
}

/** Stands in front of the real server, for what a test cannot make that do on demand. 'cut' breaks the connection. */
export async function startRestGate(
  url: string,
  handle: (request: Passing) => Response | 'cut' | undefined | Promise<Response | 'cut' | undefined> = () => undefined,
) {
  const requests: Passing[] = [];
  const server = createServer((request, response) => {
    (async () => {
      const { method = '', url: path = '' } = request;
      const body = await buffer(request);
      const { accept = '*/*', 'content-type': type } = request.headers;
      const headers = { accept, ...(type && { 'content-type': type }) };
      const forward = (to = path) => fetch(url + to, { method, headers, body: body.length > 0 ? body : undefined });
      requests.push({ method, path, body, forward });
      const reply = (await handle({ method, path, body, forward })) ?? (await forward());
      if (reply === 'cut') return void response.destroy();
      const location = reply.headers.get('location');
      response.writeHead(reply.status, location ? { location } : {}).end(Buffer.from(await reply.arrayBuffer()));
    })().catch(() => response.destroy());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => (server.close(), server.closeAllConnections()));
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests };
}
