import { Decimal } from '@millrace/core';
import type { Dialect, Fault, Parameter } from '../database/dialect.ts';
import type { Column } from '../database/table.ts';
import { misfit, textPrinter } from '../database/to-text.ts';
import { describe, quote } from './describe.ts';
import { openLink } from './link.ts';

/** By error number, where the SQLSTATE does not tell. */
const FAULTS: readonly [readonly number[], Fault][] = [
  [[1044, 1045, 1129, 1130, 1698, 1820, 1862, 3118, 3159, 3955, 4151], 'login'],
  [[1021, 1037, 1038, 1041, 1114, 1203, 1205, 1226, 1290, 1317, 1461, 1792, 1836, 1927, 1969, 3024, 4031], 'outage'],
  [[1135, 1180, 1412, 1615, 1637, 3032, 3100], 'outage'],
  [[1020, 1213], 'deadlock'],
  [[1265, 1267, 1525, 1300, 1364, 1366, 1367, 1369, 1526, 1591, 1644, 3819, 3988], 'row'],
];

export const MYSQL: Dialect = {
  name: 'MySQL',
  schemes: ['mysql', 'mariadb'],
  port: 3306,
  connect: openLink,
  faultOf(error) {
    const { errno, sqlState } = error as { errno: number; sqlState?: string };
    if (sqlState === undefined) return undefined;
    const byState = /^(08|40|$)/.test(sqlState) ? 'outage' : /^(22|23|45)/.test(sqlState) ? 'row' : 'statement';
    return FAULTS.find(([numbers]) => numbers.includes(errno))?.[1] ?? byState;
  },
  quote,
  describe,
  bind(parameters, column, value) {
    const [sql, parameter] = operandOf(column, value);
    parameters.push(parameter);
    return sql;
  },
  placeholder: () => '?',
  async estimateRows(session, { schema, name }) {
    const sql = 'SELECT table_rows FROM information_schema.tables WHERE table_schema = ? AND table_name = ?';
    return Number((await session.query(sql, [schema, name]))[0]?.[0] ?? 0);
  },
  rollsBack: ({ isPlain }) => isPlain,
  comparesRows: false,
  insertsFaster: false,
  steadyOrder: [],
  indexOrder: [],
  limitLockWait: (seconds) => `SET innodb_lock_wait_timeout = ${seconds}`,
  createTable: (quoted, columns) => `CREATE TABLE ${quoted} (${columns}) ENGINE InnoDB CHARACTER SET utf8mb4`,
};

/** Text that is compared with a number would count as a double, and an ENUM is ordered by its labels' places. */
function operandOf(column: Column, value: unknown): [sql: string, parameter: Parameter] {
  const { type, baseType, labels } = column;
  if (type.kind === 'bytes') {
    if (!(value instanceof Uint8Array)) misfit(column, value);
    if (baseType !== 'bit') return ['?', value];
    return ['CAST(? AS UNSIGNED)', String(BigInt(`0x0${Buffer.from(value).toString('hex')}`))];
  }
  const text = textPrinter(column)(value);
  if (labels) {
    const places = (text === '' ? [] : text.split(',')).map((label) => labels.indexOf(label));
    const bits = places.reduce((sum, place) => sum | (1n << BigInt(Math.max(place, 0))), 0n);
    const place = labels.indexOf(text) + 1;
    const isKnown = baseType === 'enum' ? place > 0 || text === '' : !places.includes(-1);
    return ['CAST(? AS UNSIGNED)', isKnown ? String(baseType === 'enum' ? place : bits) : null];
  }
  if (!['boolean', 'integer', 'bigint', 'decimal'].includes(type.kind)) return ['?', text];
  // A cast would make 0 of what is no number.
  const { unscaled, scale } = decimalOf(text) ?? misfit(column, value);
  const isSigned = BigInt.asIntN(64, unscaled) === unscaled;
  const isWhole = scale === 0 && (isSigned || BigInt.asUintN(64, unscaled) === unscaled);
  const cast = isWhole ? (isSigned ? 'SIGNED' : 'UNSIGNED') : `DECIMAL(65, ${Math.min(scale, 30)})`;
  return [`CAST(? AS ${cast})`, new Decimal(unscaled, scale).toString()];
}

function decimalOf(text: string): Decimal | undefined {
  try {
    return Decimal.parse(text);
  } catch {
    return undefined;
  }
}
