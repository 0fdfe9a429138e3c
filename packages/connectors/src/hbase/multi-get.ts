import { setImmediate } from 'node:timers/promises';
import { formatSize, type Metrics } from '@millrace/core';
import { cachedLookup, type Found, type LookupCacheOptions, toCacheSettings } from '../lookup-cache.ts';
import { type Bytes, showBytes } from './bytes.ts';
import { CELL_SET, readRows, type StoredRow } from './cell-set.ts';
import { checkTable } from './check-table.ts';
import { CellFault } from './columns.ts';
import { inLists, MAX_KEY_BYTES, toUrlPart } from './paths.ts';
import { MAX_REPLY_BYTES, type Table } from './table.ts';

/** Gives no promise for a key that is cached. */
export type RowLookup<V> = (key: Bytes) => V | undefined | Promise<V | undefined>;

type Rows = Map<Bytes, StoredRow>;

/** Keys that are asked for in one turn of the event loop share their requests. */
export async function openRowLookup<V>(
  table: Table,
  decode: (row: StoredRow) => V,
  cache: LookupCacheOptions | undefined,
  metrics: Metrics,
): Promise<RowLookup<V>> {
  await checkTable(table, 'keys');
  let gathering: { keys: Bytes[]; rows: Promise<Rows> } | undefined;

  async function getGathered(): Promise<Rows> {
    await setImmediate();
    const { keys } = gathering!;
    gathering = undefined;
    return getRows(table, keys);
  }

  async function find(key: Bytes): Promise<Found<V>> {
    // No row has such a key, and the server would refuse the others with it.
    if (key.length === 0 || key.length > MAX_KEY_BYTES) return { value: undefined, bytes: 0 };
    gathering ??= { keys: [], rows: getGathered() };
    gathering.keys.push(key);
    const row = (await gathering.rows).get(key);
    let bytes = 0;
    for (const [column, value] of row?.cells ?? []) bytes += column.length + value.length;
    try {
      return { value: row && decode(row), bytes };
    } catch (error) {
      if (!(error instanceof CellFault)) throw error;
      throw new CellFault(`The row "${showBytes(key)}" of "${table.name}" cannot be read: ${error.message}`);
    }
  }

  return cachedLookup(find, cache && toCacheSettings(cache), metrics);
}

async function getRows(table: Table, keys: readonly Bytes[]): Promise<Rows> {
  const columns = table.columns.map(toUrlPart).join();
  const parameters = keys.map((key) => `&row=${toUrlPart(key)}/${columns}`);
  const rows: Rows = new Map();

  async function get(list: readonly string[]): Promise<void> {
    const path = `/multiget?e=b64${list.join('')}`;
    const reply = await table.request({ path, headers: { accept: CELL_SET }, maxReplyBytes: MAX_REPLY_BYTES });
    // A proxy's 404, or one for a table that has gone, must not pass for missing rows.
    if (reply.status === 404 && reply.body.toString().startsWith('No rows found')) return;
    if (!table.expect(200, reply).isCut) for (const row of readRows(reply.body)) rows.set(row.key, row);
    else if (list.length > 1) for (const parameter of list) await get([parameter]);
    else throw new RangeError(`A row of "${table.name}" has more than ${formatSize(MAX_REPLY_BYTES)}`);
  }

  await Promise.all(inLists(parameters, ({ length }) => length).map(get));
  return rows;
}
