import type { Dialect, Fault } from '../database/dialect.ts';
import { textPrinter } from '../database/to-text.ts';
import { describe, quote } from './describe.ts';
import { openLink } from './link.ts';

/** By SQLSTATE. */
const FAULTS: readonly [RegExp, Fault][] = [
  [/^28/, 'login'],
  [/^40(001|P01)/, 'deadlock'],
  [/^(08|40|53|57|58|25006|25P03|55P03|55006)/, 'outage'],
  [/^(21|22|23|44|54000|P0001)/, 'row'],
];

export const POSTGRES: Dialect = {
  name: 'PostgreSQL',
  schemes: ['postgres', 'postgresql'],
  port: 5432,
  connect: openLink,
  faultOf(error) {
    const { severity, code } = error as { severity?: string; code: string };
    return severity === undefined ? undefined : (FAULTS.find(([codes]) => codes.test(code))?.[1] ?? 'statement');
  },
  quote,
  describe,
  bind(parameters, column, value) {
    // A number that is too large for the column then matches no row, and is no error.
    const type = ['smallint', 'integer'].includes(column.baseType) ? 'bigint' : column.baseType;
    return `$${parameters.push(textPrinter(column)(value))}::${type}`;
  },
  placeholder: (place) => `$${place}`,
  async estimateRows(session, { quoted }) {
    const [[plan]] = await session.query(`EXPLAIN SELECT FROM ${quoted}`);
    return Number(/rows=(\d+)/.exec(plan!)![1]);
  },
  rollsBack: () => true,
  comparesRows: true,
  insertsFaster: true,
  steadyOrder: ['SET synchronize_seqscans = off', 'SET max_parallel_workers_per_gather = 0'],
  indexOrder: ['SET enable_sort = off'],
  limitLockWait: (seconds) => `SET lock_timeout = '${seconds}s'`,
  createTable(quoted, columns) {
    const create = `CREATE TABLE ${quoted} (${columns.replace('LONGBLOB', 'bytea').replaceAll('LONGTEXT', 'text')})`;
    const [, blob] = /(\w+) LONGBLOB/.exec(columns) ?? [];
    // Compressing would take longer than all the rest.
    return blob ? `${create}; ALTER TABLE ${quoted} ALTER ${blob} SET STORAGE EXTERNAL` : create;
  },
};
