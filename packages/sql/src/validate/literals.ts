import type { SqlContext } from '../library.ts';
import { evaluate } from '../optimise/fold.ts';
import type { IntervalQualifier, IntervalUnit, Literal as LiteralNode } from '../parse/expression-nodes.ts';
import { callOf, type Literal, literal } from '../plan/expression.ts';
import { type Span, SqlError } from '../sql-error.ts';
import {
  BIGINT,
  BOOLEAN,
  DATE,
  decimalType,
  DOUBLE,
  INT,
  INTERVAL_MILLIS,
  INTERVAL_MONTHS,
  MAX_DECIMAL_PRECISION,
  NULL,
  type SqlType,
  STRING,
} from '../types/sql-type.ts';
import { toExact } from '../values/value.ts';
import { countsMonths } from './types.ts';

const UNITS: Readonly<Record<IntervalUnit, number>> = {
  ...{ YEAR: 12, QUARTER: 3, MONTH: 1 },
  ...{ WEEK: 604_800_000, DAY: 86_400_000, HOUR: 3_600_000, MINUTE: 60_000, SECOND: 1000, MILLISECOND: 1 },
};
/** The parts of an interval of several units, with what stands before each. */
const SEPARATORS: Partial<Record<IntervalUnit, string>> = {
  YEAR: '',
  MONTH: '-',
  DAY: '',
  HOUR: ' ',
  MINUTE: ':',
  SECOND: ':',
};
const TIME_EXAMPLES = {
  date: '2025-03-01',
  time: '08:30:00',
  timestamp: '2025-03-01 08:30:00',
  timestamp_ltz: '2025-03-01 08:30:00',
};

export function literalOf(node: LiteralNode, context: SqlContext): Literal {
  switch (node.type) {
    case 'null':
      return literal(null, NULL);
    case 'boolean':
      return literal(node.value, BOOLEAN);
    case 'number':
      return numberOf(node.value, node.at);
    case 'string':
      return literal(node.value, { kind: 'CHAR', length: [...node.value].length, nullable: false });
    case 'binary':
      return literal(Buffer.from(node.value).toString('latin1'), {
        kind: 'BINARY',
        length: node.value.length,
        nullable: false,
      });
    case 'interval':
      return intervalOf(node.value, node.qualifier, node.at);
    default:
      return timeOf(node.type, node.value, node.at, context);
  }
}

function numberOf(text: string, at: Span): Literal {
  if (/e/i.test(text)) {
    if (Number.isFinite(Number(text))) return literal(Number(text), DOUBLE);
    throw new SqlError('This number is too large for a DOUBLE.', at);
  }
  const [whole, fraction = ''] = text.replace(/^-?0*(?=\d)|^-/, '').split('.');
  const precision = whole.length + fraction.length;
  if (precision > MAX_DECIMAL_PRECISION + (whole === '0' ? 1 : 0)) {
    throw new SqlError(`A number has at most ${MAX_DECIMAL_PRECISION} digits. Add e0 to make it a DOUBLE.`, at);
  }
  const unscaled = BigInt(text.replace('.', ''));
  const fits = (bits: number): boolean => fraction === '' && BigInt.asIntN(bits, unscaled) === unscaled;
  const decimal = decimalType(Math.min(precision, MAX_DECIMAL_PRECISION), fraction.length);
  return literal(toExact(unscaled), fits(32) ? INT : fits(64) ? BIGINT : decimal);
}

function intervalOf(text: string, { from, to = from }: IntervalQualifier, at: Span): Literal {
  const order = Object.keys(SEPARATORS) as IntervalUnit[];
  const units = from === to ? [from] : order.slice(order.indexOf(from), order.indexOf(to) + 1);
  const before = (unit: IntervalUnit): string => (unit === from ? '' : SEPARATORS[unit]!);
  const pattern = units.map((unit) => `${before(unit)}(\\d+${unit === 'SECOND' ? '(?:\\.\\d*)?' : ''})`).join('');
  const [, sign, ...parts] = new RegExp(`^([+-]?)${pattern}$`).exec(text.trim()) ?? [];
  const lengths = parts.map((part, i) => Math.floor(Number(part) * UNITS[units[i]] + 1e-6));
  const total = lengths.reduce((sum, length) => sum + length, 0);
  const overflows = lengths.some((length, i) => i > 0 && length >= UNITS[units[i - 1]]);
  if (sign === undefined || overflows || !Number.isSafeInteger(total)) {
    const example = units.map((unit) => `${before(unit)}5`).join('');
    throw new SqlError(`This is not an interval of ${units.join(', ')}, such as '${example}'.`, at);
  }
  return literal(sign === '-' ? 0 - total : total, countsMonths(from) ? INTERVAL_MONTHS : INTERVAL_MILLIS);
}

function timeOf(form: keyof typeof TIME_EXAMPLES, text: string, at: Span, context: SqlContext): Literal {
  const kind = form.toUpperCase() as Uppercase<typeof form>;
  const precision = Math.min(9, /\.(\d+)$/.exec(text)?.[1].length ?? 0);
  const type: SqlType = kind === 'DATE' ? DATE : { kind, precision, nullable: false };
  const value = evaluate(callOf('TRY_CAST', [literal(text, STRING)], type), context);
  if (value === null) throw new SqlError(`This is not a ${kind}, such as '${TIME_EXAMPLES[form]}'.`, at);
  return literal(value, type);
}
