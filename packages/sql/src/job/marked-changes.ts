import type { SqlSettings } from '../settings.ts';
import type { RowField } from '../types/sql-type.ts';
import { jsonOf, quoteJson } from '../values/json.ts';
import { OP_NAMES, type Row } from '../values/row.ts';
import { textOf } from '../values/text.ts';

const KINDS = { '+I': 'INSERT', '-U': 'UPDATE_BEFORE', '+U': 'UPDATE_AFTER', '-D': 'DELETE' };
const GATEWAY_JSON = { isoTimestamps: true, plainDecimals: true, nullKeys: { literal: 'null' } };

/** Both of the gateway's formats, since a client chooses only when it fetches. */
export function markedWriter(
  marker: string,
  columns: readonly RowField[],
  { timeZone }: SqlSettings,
): (row: Row) => string {
  const starts = OP_NAMES.map((op) => `${marker}${KINDS[op]}\t[`);
  const cells = columns.map(({ type }, i) => ({
    key: `c${i}` as const,
    json: jsonOf(type, GATEWAY_JSON),
    text: textOf(type, timeZone),
  }));
  return (row) => {
    const json = cells.map((cell) => cell.json(row[cell.key]));
    const texts = cells.map(({ key, text }) => (row[key] === null ? 'null' : quoteJson(text(row[key]))));
    return `${starts[row.op]}${json.join()}]\t[${texts.join()}]`;
  };
}
