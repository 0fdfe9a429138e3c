import { SqlError, type Span } from '../../sql-error.ts';
import type { Expression } from '../expression-nodes.ts';
import {
  choice,
  list,
  many,
  node,
  oneOf,
  only,
  optional,
  phrase,
  rule,
  when,
  type Gate,
  type Syntax,
} from '../syntax.ts';
import { is } from '../tokens.ts';
import { call, expression, expressions, nullLiteral, symbol } from './basics.ts';
import { aggregateClauses } from './calls.ts';
import { opening } from './special-calls.ts';
import { typeRule } from './types.ts';

const jsonAndPath = node([expression, ',', expression], (json, path) => [json, path]);
const returning = optional('RETURNING', typeRule);

/** `… ON EMPTY` and `… ON ERROR`, as the arguments for the first and then those for the second. */
function behaviours(behaviour: Syntax<Expression[]>, fallback: (at: Span) => Expression[]): Syntax<Expression[]> {
  const clause = node([behaviour, 'ON', oneOf('EMPTY', 'ERROR')], (args, event, at) => ({ args, event, at }));
  return node([many(clause)], (clauses, at) =>
    ['EMPTY', 'ERROR'].flatMap((event) => {
      const [first, second] = clauses.filter((found) => found.event === event);
      if (second) throw new SqlError(`ON ${event} is given twice.`, second.at);
      return first?.args ?? fallback(at);
    }),
  );
}

const valueBehaviours = behaviours(
  choice(
    node([oneOf('NULL', 'ERROR')], (found, at) => [symbol(found, at), nullLiteral(at)]),
    node(['DEFAULT', expression], (value, at) => [symbol('DEFAULT', at), value]),
  ),
  (at) => [symbol('NULL', at), nullLiteral(at)],
);
const queryBehaviours = behaviours(
  node([oneOf('NULL', 'ERROR', 'EMPTY ARRAY', 'EMPTY OBJECT')], (found, at) => [symbol(found, at)]),
  (at) => [symbol('NULL', at)],
);

const wrapping = choice<string>(
  oneOf('WITHOUT'),
  node(['WITH', optional(oneOf('CONDITIONAL', 'UNCONDITIONAL'))], (found) => found ?? 'UNCONDITIONAL'),
);
const wrapper = only(wrapping, optional('ARRAY'), 'WRAPPER');

const notOnNull: Gate = (peek) => !is(peek(2), 'ON') || !is(peek(1), 'NULL', 'ABSENT');
const onNull = optional(oneOf('NULL', 'ABSENT'), 'ON NULL');
const keyWord = when((peek) => !is(peek(2), 'VALUE', ':', '.', ','), only('KEY'));
const member = rule(
  'jsonMember',
  node([optional(keyWord), expression, oneOf('VALUE', ':', ','), expression], (_, key, __, value) => [key, value]),
);

export const jsonCall: Syntax<Expression> = rule(
  'jsonCall',
  choice<Expression>(
    node(
      [phrase('JSON_EXISTS ('), jsonAndPath, optional(oneOf('TRUE', 'FALSE', 'UNKNOWN', 'ERROR'), 'ON ERROR'), ')'],
      (args, onError = 'FALSE', at) => call('JSON_EXISTS', [...args, symbol(onError, at)], at),
    ),
    node([phrase('JSON_VALUE ('), jsonAndPath, returning, valueBehaviours, ')'], (args, type, rest, at) => ({
      ...call('JSON_VALUE', [...args, ...rest], at),
      returning: type,
    })),
    node(
      [phrase('JSON_QUERY ('), jsonAndPath, returning, optional(wrapper), queryBehaviours, ')'],
      (args, type, wrap = 'WITHOUT', rest, at) => ({
        ...call('JSON_QUERY', [...args, symbol(wrap, at), ...rest], at),
        returning: type,
      }),
    ),
    node(
      [
        opening('JSON_OBJECT', 'JSON_OBJECTAGG'),
        optional(when(notOnNull, list(member))),
        onNull,
        ')',
        aggregateClauses,
      ],
      (found, members = [], nulls = 'NULL', clauses, at) => ({
        ...call(found, [symbol(nulls, at), ...members.flat()], at),
        ...clauses,
      }),
    ),
    node(
      [opening('JSON_ARRAY', 'JSON_ARRAYAGG'), optional(when(notOnNull, expressions)), onNull, ')', aggregateClauses],
      (found, items = [], nulls = 'ABSENT', clauses, at) => ({
        ...call(found, [symbol(nulls, at), ...items], at),
        ...clauses,
      }),
    ),
  ),
);
