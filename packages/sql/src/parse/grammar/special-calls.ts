import { didYouMean, SqlError } from '../../sql-error.ts';
import type { Expression } from '../expression-nodes.ts';
import { choice, many, node, oneOf, optional, phrase, refuse, rule, when, type Syntax } from '../syntax.ts';
import { is } from '../tokens.ts';
import { arithmetic, call, expression, expressions, isName, name, nullLiteral, symbol } from './basics.ts';
import { identifierOrCall } from './calls.ts';
import { typeRule } from './types.ts';

const UNITS =
  `MILLENNIUM CENTURY DECADE YEAR ISOYEAR QUARTER MONTH WEEK DAY DOY DOW ISODOW HOUR MINUTE SECOND MILLISECOND
  MICROSECOND NANOSECOND EPOCH`.split(/\s+/);
const UNIT_SYNONYMS = new Map([
  ['DAYOFWEEK', 'DOW'],
  ['DAYOFYEAR', 'DOY'],
  ['FRAC_SECOND', 'NANOSECOND'],
]);

const timeUnit: Syntax<Expression> = node([name], ({ text }, at) => {
  const word = text.toUpperCase().replace(/^SQL_TSI_|S$/g, '');
  const unit = UNIT_SYNONYMS.get(word) ?? word;
  if (UNITS.includes(unit)) return symbol(unit, at);
  throw new SqlError(`"${text}" is not a unit of time.${didYouMean(text, UNITS)}`, at);
});

const present = (...args: (Expression | undefined)[]): Expression[] => args.filter((arg) => arg !== undefined);

/** One of these names with its opening parenthesis. Without that, it is a column's name. */
export function opening<const T extends string>(...functions: T[]): Syntax<T> {
  return choice(...functions.map((found) => node([phrase(`${found} (`)], () => found)));
}

const trimmed = choice<{ characters?: Expression; text: Expression }>(
  node(['FROM', expression], (text) => ({ text })),
  node([expression, optional('FROM', expression)], (first, text) =>
    text ? { characters: first, text } : { text: first },
  ),
);

const branch = node(['WHEN', expressions, 'THEN', expression], (tests, result, at) => ({ tests, result, at }));

export const caseExpression: Syntax<Expression> = rule(
  'case',
  node(
    ['CASE', optional(expression), branch, many(branch), optional('ELSE', expression), 'END'],
    (operand, first, rest, otherwise, at) => {
      const pairs = [first, ...rest].flatMap(({ tests, result }) => {
        if (!operand && tests.length > 1)
          throw new SqlError('Only CASE with an operand takes a list after WHEN.', tests[1].at);
        const conditions = operand ? tests.map((test) => call('=', [operand, test], test.at)) : tests;
        const span = { start: tests[0].at.start, end: tests[tests.length - 1].at.end };
        return [conditions.length === 1 ? conditions[0] : call('OR', conditions, span), result];
      });
      return call('CASE', [...pairs, otherwise ?? nullLiteral(at)], at);
    },
  ),
);

export const specialCall: Syntax<Expression> = rule(
  'specialCall',
  choice<Expression>(
    node([opening('CAST', 'TRY_CAST'), expression, 'AS', typeRule, ')'], (found, operand, type, at) => ({
      kind: found === 'CAST' ? 'cast' : 'try_cast',
      operand,
      type,
      at,
    })),
    node([phrase('ARRAY ['), optional(expressions), ']'], (items = [], at) => call('ARRAY', items, at)),
    node([phrase('MAP ['), optional(expressions), ']'], (items = [], at) => {
      if (items.length % 2 === 1) throw new SqlError('MAP takes a value for each key: MAP[key, value, …].', at);
      return call('MAP', items, at);
    }),
    refuse('MULTISET [', 'MULTISET[…] is not supported.'),
    node(
      [
        phrase('SUBSTRING ('),
        expression,
        oneOf('FROM', ','),
        expression,
        optional(node([oneOf('FOR', ','), expression], (_, length) => length)),
        ')',
      ],
      (text, _, from, length, at) => call('SUBSTRING', present(text, from, length), at),
    ),
    node(
      [phrase('POSITION ('), arithmetic, 'IN', expression, optional('FROM', expression), ')'],
      (needle, text, from, at) => call('POSITION', present(needle, text, from), at),
    ),
    node(
      [phrase('OVERLAY ('), expression, 'PLACING', expression, 'FROM', expression, optional('FOR', expression), ')'],
      (text, placing, from, length, at) => call('OVERLAY', present(text, placing, from, length), at),
    ),
    node(
      [phrase('TRIM ('), optional(oneOf('BOTH', 'LEADING', 'TRAILING')), trimmed, ')'],
      (side = 'BOTH', { characters, text }, at) =>
        call('TRIM', [symbol(side, at), characters ?? { kind: 'literal', type: 'string', value: ' ', at }, text], at),
    ),
    node([phrase('EXTRACT ('), timeUnit, 'FROM', expression, ')'], (unit, time, at) =>
      call('EXTRACT', [unit, time], at),
    ),
    node([opening('FLOOR', 'CEIL', 'CEILING'), expression, optional('TO', timeUnit), ')'], (found, value, unit, at) =>
      call(found === 'FLOOR' ? found : 'CEIL', present(value, unit), at),
    ),
    node([opening('TIMESTAMPADD', 'TIMESTAMPDIFF'), timeUnit, ',', expressions, ')'], (found, unit, args, at) =>
      call(found, [unit, ...args], at),
    ),
    when(
      (peek) => is(peek(1), 'RUNNING', 'FINAL') && isName(peek, 2) && is(peek(3), '('),
      node([oneOf('RUNNING', 'FINAL'), identifierOrCall], (found, inner, at) => call(found, [inner], at)),
    ),
  ),
);
