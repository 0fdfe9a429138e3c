import type { Dialect, Fault } from '../database/dialect.ts';
import { textPrinter } from '../database/to-text.ts';
import { describe, quote } from './describe.ts';
import { openLink } from './link.ts';

/** By SQLSTATE. */
const FAULTS: readonly [RegExp, Fault][] = [
  [/^28/, 'login'],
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
  bind: (parameters, column, value) => `$${parameters.push(textPrinter(column)(value))}::${column.baseType}`,
};
