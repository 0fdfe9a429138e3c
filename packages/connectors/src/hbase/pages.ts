// Each page of a scan has a scanner of its own, so none is held while the job is busy, and a page can be asked for again.
//
// When a region fails, the REST server logs that and answers as if the scanner had reached its end. So a short page
// proves nothing. A range has ended only once a row beyond it is seen, or the table's last row is known to lie before.

import { setTimeout as sleep } from 'node:timers/promises';
import { formatSize, OutageError, UsageError } from '@millrace/core';
import { BATCH_SIZE } from '../batch-size.ts';
import { backOff } from '../http/back-off.ts';
import { type Bytes, ENCODINGS, fromBase64, showBytes, toBase64 } from './bytes.ts';
import { CELL_SET, readRows, type StoredRow } from './cell-set.ts';
import { JSON_TYPE, MAX_REPLY_BYTES, type Table } from './table.ts';

const FIRST_PAGE_ROWS = 16;
const PAGE_BYTES = 2 * 2 ** 20;
const EXPIRED = [404, 410];

/** From `from` up to, but without, `to`. */
export interface KeyRange {
  readonly from: Bytes;
  readonly to?: Bytes;
}

export interface Page {
  readonly rows: readonly StoredRow[];
  /** The key from which the scan goes on. */
  readonly next: Bytes;
}

export async function* readPages(table: Table, { from, to }: KeyRange): AsyncGenerator<Page> {
  const isInRange = (key: Bytes | undefined): boolean => key !== undefined && (to === undefined || key < to);
  let size = FIRST_PAGE_ROWS;
  let mayHaveEnded = false;
  while (isInRange(from)) {
    const { rows, bytes } = await persist(table, () =>
      mayHaveEnded ? readNextRow(table, from) : readPage(table, { from, to }, size),
    );
    if (mayHaveEnded && !isInRange(rows[0]?.key)) return;
    mayHaveEnded = !mayHaveEnded && rows.length < size;
    if (rows.length === 0) continue;
    size = Math.min(Math.ceil((PAGE_BYTES * rows.length) / bytes), size * 8, BATCH_SIZE);
    from = `${rows.at(-1)!.key}\0`;
    yield { rows, next: from };
  }
}

type Attempt = { readonly rows: StoredRow[]; readonly bytes: number } | OutageError;

async function persist(table: Table, attempt: () => Promise<Attempt>): Promise<Exclude<Attempt, OutageError>> {
  const { signal, warn } = table.caller;
  const started = performance.now();
  for (let failures = 1; ; failures++) {
    const outcome = await attempt();
    if (!(outcome instanceof Error)) return outcome;
    if (performance.now() - started >= table.retryFor) throw outcome;
    // Once is no news: a scanner has expired, or a row was added just as the scan ended.
    if (failures === 2) warn?.(`${outcome.message}. Trying again`);
    await sleep(backOff(failures), undefined, { signal });
  }
}

/** The first row from `from` on in the whole table, or none if it is certain that there is none. */
async function readNextRow(table: Table, from: Bytes): Promise<Attempt> {
  const page = await readPage(table, { from }, 1);
  if (page instanceof Error || page.rows.length > 0 || !(await hasRowsFrom(table, from))) return page;
  return new OutageError(`${table.label} ended a scan of "${table.name}" early. Its log has the cause`);
}

/** This kind of scan reports its failures, but takes only text as its bounds. */
async function hasRowsFrom(table: Table, from: Bytes): Promise<boolean> {
  const endrow = /^[ -~]{0,100}/.exec(from)![0].slice(0, -1);
  const query = new URLSearchParams({ reversed: 'true', limit: '1', endrow, filter: 'FirstKeyOnlyFilter()' });
  for (const column of table.columns) query.append('column', ENCODINGS.string.read(column));
  const { Row: rows } = await table.getJson<{ Row: { key: string }[] }>(`/*?${query.toString()}`);
  return rows.some(({ key }) => fromBase64(key) >= from);
}

async function readPage(table: Table, range: KeyRange, size: number): Promise<Attempt> {
  const path = await openScanner(table, range, size);
  // Asking a scanner again would give its next page, and lose this one.
  const headers = { accept: CELL_SET };
  const reply = await table.tryOnce({ path: `${path}?n=${size}`, headers, maxReplyBytes: MAX_REPLY_BYTES });
  // A scanner that is left behind expires, so nothing waits for this.
  table.tryOnce({ path, method: 'DELETE' }).catch(() => {});
  if (reply instanceof Error) return reply;
  if (EXPIRED.includes(reply.status)) {
    return new OutageError(
      `${table.label} has lost a scanner of "${table.name}": it expired, the table is disabled, or a load balancer chose another server`,
    );
  }
  if (reply.status === 204) return { rows: [], bytes: 0 };
  if (!table.expect(200, reply).isCut) return { rows: readRows(reply.body), bytes: reply.body.length };
  if (size > 1) return readPage(table, range, 1);
  throw new UsageError(
    `The first row of "${table.name}" from the key "${showBytes(range.from)}" on has more than ${formatSize(MAX_REPLY_BYTES)}`,
  );
}

async function openScanner(table: Table, { from, to = '' }: KeyRange, size: number): Promise<string> {
  const body = JSON.stringify({
    ...{ startRow: toBase64(from), endRow: toBase64(to), column: table.columns.map((column) => toBase64(column)) },
    // The server reads one row more, to see where the last one ends.
    caching: size + 1,
    maxVersions: 1,
    cacheBlocks: false,
  });
  const reply = await table.request({ path: '/scanner', headers: { 'content-type': JSON_TYPE }, body });
  // The rest of that URL is the server's own idea of its address, which is wrong behind a proxy.
  const id = table.expect(201, reply).headers.location?.split('/').at(-1);
  return `/scanner/${encodeURIComponent(id ?? '')}`;
}
