import { OutageError, UsageError } from '@millrace/core';
import { ERROR_REPLY_BYTES } from '../http/client.ts';
import { ENCODINGS } from './bytes.ts';
import { JSON_TYPE, type Table } from './table.ts';

/** The server answers these mistakes later with no rows, or with an error that gives no cause. */
export async function checkTable(table: Table, use: 'scan' | 'keys'): Promise<void> {
  const reply = await table.request({ path: '/exists' });
  if (reply.status === 404) {
    throw new UsageError(
      `${table.label} has no table "${table.name}". Create it, or check that this is the REST server's URL`,
    );
  }
  table.expect(200, reply);
  await Promise.all([checkFamilies(table), use === 'scan' ? checkMayRead(table) : checkKeyEncoding(table)]);
}

async function checkFamilies(table: Table): Promise<void> {
  const schema = await table.getJson<{ ColumnSchema: { name: string }[] }>('/schema').catch((error: unknown) => {
    // Reading and writing need fewer grants than this does.
    if (!isAnswer(error, 403)) throw error;
  });
  const families = schema?.ColumnSchema.map(({ name }) => name);
  const wanted = table.columns.map((column) => ENCODINGS.string.read(column.split(':')[0]));
  const missing = wanted.find((family) => families?.includes(family) === false);
  if (missing !== undefined)
    throw new UsageError(`The table "${table.name}" has no column family "${missing}". It has ${families!.join(', ')}`);
}

/** A scan that is forbidden does not say so, and reading one row does. */
async function checkMayRead(table: Table): Promise<void> {
  await table.request({ path: '/probe', headers: { accept: JSON_TYPE }, maxReplyBytes: ERROR_REPLY_BYTES });
}

/** A server that knows of encoded keys refuses an unknown encoding. An older one would take them for other keys. */
async function checkKeyEncoding(table: Table): Promise<void> {
  const outcome = await table.tryOnce({ path: '/probe?e=unknown', headers: { accept: JSON_TYPE } });
  if (outcome instanceof Error) {
    if (!isAnswer(outcome, 500)) throw outcome;
  } else if (outcome.status !== 400) {
    throw new UsageError(
      `${table.label} is too old to take any row key in a URL. Use the REST server of HBase 2.6 or later`,
    );
  }
}

function isAnswer(error: unknown, status: number): boolean {
  return error instanceof OutageError && error.message.includes(` answered ${status} `);
}
