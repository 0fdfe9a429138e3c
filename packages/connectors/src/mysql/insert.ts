// LOAD DATA LOCAL is off on a stock server, and where it is on, it makes warnings of errors. So rows go in prepared
// statements of many rows each.

import type { EncodedRows } from '../database/cells.ts';
import type { Target } from '../database/dialect.ts';
import { RowError } from '../database/errors.ts';
import { quote } from './describe.ts';
import type { ParameterKind } from './execute.ts';

/** The protocol allows 65,535. */
const MOST_PARAMETERS = 8192;
/** The largest integer, to which nothing can be added. */
const TRIPWIRE = '~0';
const OUT_OF_RANGE = 1690;

/** Makes a statement ready, and gives the function that sends it. */
export type Ready = (sql: string, kinds: readonly ParameterKind[], rows: EncodedRows) => Promise<() => Promise<void>>;

export async function insert(ready: Ready, target: Target, { cells, starts }: EncodedRows): Promise<void> {
  const { table, columns } = target;
  const kinds = columns.map(({ type: { kind } }) => (kind === 'bytes' || kind === 'boolean' ? kind : 'text'));
  const head = `INSERT INTO ${table.quoted} (${columns.map(({ name }) => quote(name)).join(', ')}) VALUES `;
  const [row, tail] = [`(${columns.map(() => '?').join()})`, onDuplicate(target)];
  let running: Promise<void> | undefined;
  for (let at = 0; at < starts.length;) {
    // Powers of two, so that few different statements have to be prepared.
    const count = 2 ** Math.floor(Math.log2(Math.min(starts.length - at, MOST_PARAMETERS / columns.length)));
    const sql = head + `${row},`.repeat(count - 1) + row + tail;
    // It is made while the server works on the last, and not sent before: after a deadlock there is no transaction.
    const [send] = await Promise.all([ready(sql, kinds, { cells, starts: starts.slice(at, (at += count)) }), running]);
    running = send().catch((error: NodeJS.ErrnoException) => {
      if (error.errno !== OUT_OF_RANGE || !/~\(?0/.test(error.message)) throw error;
      throw new RowError(`Another row of ${table.quoted}, with a different key, has the same values in a unique index`);
    });
  }
  await running;
}

function onDuplicate({ table, columns, key }: Target): string {
  if (!key) return '';
  const first = quote(key[0].name);
  const updates = columns
    .filter((column) => !key.includes(column))
    .map(({ name }) => `${quote(name)} = VALUES(${quote(name)})`);
  // A clash in any unique index would update the row that it is with, though that has another key.
  const isSameRow = key.map(({ name }) => `${quote(name)} <=> VALUES(${quote(name)})`).join(' AND ');
  const guard = `${first} = IF(${TRIPWIRE} + (NOT (${isSameRow})), ${first}, ${first})`;
  // An index on text or bytes may hold only how they start.
  const mayClash = table.uniqueKeys.length > 1 || key.some(({ type }) => type.kind === 'text' || type.kind === 'bytes');
  const all = mayClash ? [guard, ...updates] : updates;
  return ` ON DUPLICATE KEY UPDATE ${all.join(', ') || `${first} = ${first}`}`;
}
