import { SqlError } from '../../sql-error.ts';
import type { Expression, IntervalQualifier, IntervalUnit } from '../expression-nodes.ts';
import { choice, many, meaning, node, oneOf, only, optional, rule, token, when } from '../syntax.ts';
import type { Syntax } from '../syntax.ts';
import { Bytes, is, Numeral, startsLine } from '../tokens.ts';
import { call, expression, identifier, isName, isString, nullLiteral, wholeNumber } from './basics.ts';
import { string } from './strings.ts';

const UNITS = ['YEAR', 'QUARTER', 'MONTH', 'WEEK', 'DAY', 'HOUR', 'MINUTE', 'SECOND', 'MILLISECOND'] as const;
const UNIT_WORDS = UNITS.flatMap((name) => [name, `${name}S`]);
const RANGES: Partial<Record<IntervalUnit, readonly IntervalUnit[]>> = {
  YEAR: ['MONTH'],
  DAY: ['HOUR', 'MINUTE', 'SECOND'],
  HOUR: ['MINUTE', 'SECOND'],
  MINUTE: ['SECOND'],
};

const unit: Syntax<IntervalUnit> = rule(
  'intervalUnit',
  meaning(Object.fromEntries(UNITS.flatMap((name) => [[name, name] as const, [`${name}S`, name] as const]))),
);
const precisions = node(['(', wholeNumber, optional(',', wholeNumber), ')'], (leading, fraction) => ({
  leading,
  fraction,
}));
const rangeEnd = node(['TO', unit, optional('(', wholeNumber, ')')], (to, fraction) => ({ to, fraction }));

export const intervalQualifier: Syntax<IntervalQualifier> = rule(
  'intervalQualifier',
  node([unit, optional(precisions), optional(rangeEnd)], (from, digits, end, at) => {
    if (end && !RANGES[from]?.includes(end.to)) throw new SqlError(`There is no interval ${from} TO ${end.to}.`, at);
    const fractionalPrecision = end?.fraction ?? digits?.fraction;
    if (fractionalPrecision !== undefined && (end?.to ?? from) !== 'SECOND') {
      throw new SqlError('Only SECOND takes a fractional precision.', at);
    }
    return { from, to: end?.to, precision: digits?.leading, fractionalPrecision };
  }),
);

const numeral = node([token(Numeral)], ({ image }) => image);

const interval: Syntax<Expression> = when(
  (peek) =>
    is(peek(1), 'INTERVAL') &&
    (isString(peek, 2) || peek(2).tokenType === Numeral || (is(peek(2), '-', '+') && isString(peek, 3))),
  node(
    ['INTERVAL', optional(oneOf('-', '+')), choice(string, numeral), intervalQualifier],
    (sign, value, qualifier, at) => {
      const literal = { kind: 'literal', type: 'interval', value, qualifier, at } as const;
      return sign === '-' ? call('NEGATE', [literal], at) : literal;
    },
  ),
);

/** `INTERVAL n MINUTE`, for a column or an expression in brackets. */
const multiple: Syntax<Expression> = when(
  (peek) => is(peek(1), 'INTERVAL') && (is(peek(2), '(') || (isName(peek, 2) && is(peek(3), '.', ...UNIT_WORDS))),
  node(['INTERVAL', choice<Expression>(only('(', expression, ')'), identifier), unit], (count, from, at) =>
    call('*', [count, { kind: 'literal', type: 'interval', value: '1', qualifier: { from }, at }], at),
  ),
);

const temporalType = meaning({
  DATE: 'date',
  TIME: 'time',
  'TIMESTAMP WITH LOCAL TIME ZONE': 'timestamp_ltz',
  TIMESTAMP: 'timestamp',
});
const temporal: Syntax<Expression> = when(
  (peek) =>
    is(peek(1), 'DATE', 'TIME', 'TIMESTAMP') && (isString(peek, 2) || (is(peek(2), 'WITH') && is(peek(3), 'LOCAL'))),
  node([temporalType, string], (type, value, at) => ({ kind: 'literal', type, value, at })),
);

const bytes: Syntax<Expression> = node([token(Bytes)], ({ image }, at) => {
  const digits = image.slice(2, -1);
  if (digits.length % 2 === 1 || /[^\da-f]/i.test(digits)) {
    throw new SqlError('A binary string holds two hexadecimal digits for each byte.', at);
  }
  return { kind: 'literal', type: 'binary', value: new Uint8Array(Buffer.from(digits, 'hex')), at };
});

/** Strings side by side are one string only on separate lines: on the same line, a comma is more likely missing. */
const continuation = when((peek) => startsLine(peek(1)), string);

/** Alternatives of a choice, so that each is decided by its own gate. */
export const literals: Syntax<Expression>[] = [
  node([numeral], (value, at) => ({ kind: 'literal', type: 'number', value, at })),
  node([string, many(continuation)], (first, rest, at) => ({
    kind: 'literal',
    type: 'string',
    value: first + rest.join(''),
    at,
  })),
  node(['NULL'], nullLiteral),
  node([meaning({ TRUE: true, FALSE: false, UNKNOWN: null })], (value, at) => ({
    kind: 'literal',
    type: 'boolean',
    value,
    at,
  })),
  bytes,
  temporal,
  interval,
  multiple,
];
