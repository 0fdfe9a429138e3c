// From the tightest binding to the loosest. As in Flink, || binds like *, and IN, LIKE and BETWEEN tighter than =.
import { SqlError, type Span } from '../../sql-error.ts';
import type { Comparison, Expression, IntervalQualifier } from '../expression-nodes.ts';
import { chain, choice, expecting, flag, list, many, meaning, node, oneOf, optional } from '../syntax.ts';
import { rule, when, type Suffix, type Syntax } from '../syntax.ts';
import { is } from '../tokens.ts';
import { call, expression, expressions, name, queryInParentheses, subquery, symbol } from './basics.ts';
import { identifierOrCall } from './calls.ts';
import { jsonCall } from './json-calls.ts';
import { intervalQualifier, literals } from './literals.ts';
import { caseExpression, specialCall } from './special-calls.ts';

type Operation = Suffix<Expression>;

const applying =
  (operator: string, ...rest: Expression[]): Operation =>
  (left, at) =>
    call(operator, [left, ...rest], at);
const negatedIf = (negated: boolean, operation: Operation): Operation =>
  negated ? (left, at) => call('NOT', [operation(left, at)], at) : operation;

const distanceUnit = when((peek) => is(peek(1), 'YEAR', 'MONTH', 'DAY', 'HOUR', 'MINUTE', 'SECOND'), intervalQualifier);

/** `(a - b) SECOND`. The unit tells only whether the interval counts months or milliseconds. */
function distance([difference, other]: readonly Expression[], { from }: IntervalQualifier, at: Span): Expression {
  if (other || difference.kind !== 'call' || difference.name !== '-')
    throw new SqlError(`${from} may follow only the difference of two times. As a name, write AS \`${from}\`.`, at);
  const unit = symbol(from === 'YEAR' || from === 'MONTH' ? 'MONTH' : 'MILLISECOND', at);
  return call('TIME DIFFERENCE', [unit, ...difference.args.toReversed()], at);
}

const primary = expecting<Expression>(
  'an expression',
  ...literals,
  caseExpression,
  when(
    queryInParentheses,
    node([subquery], (query, at) => ({ kind: 'subquery', form: 'scalar', query, at })),
  ),
  node(['(', expressions, ')', optional(distanceUnit)], (items, qualifier, at) => {
    if (qualifier) return distance(items, qualifier, at);
    return items.length === 1 ? { ...items[0], at } : call('ROW', items, at);
  }),
  when(
    (peek) => is(peek(1), 'EXISTS') && is(peek(2), '('),
    node(['EXISTS', subquery], (query, at) => ({ kind: 'subquery', form: 'exists', query, at })),
  ),
  specialCall,
  jsonCall,
  identifierOrCall,
);

const access = choice<Operation>(
  node(['[', expression, ']'], (index) => applying('ITEM', index)),
  node(['.', name], (field) => (operand, at) => ({ kind: 'field', operand, field, at })),
);

function negate(operand: Expression, at: Span): Expression {
  const isUnsigned = operand.kind === 'literal' && operand.type === 'number' && !operand.value.startsWith('-');
  return isUnsigned ? { ...operand, value: `-${operand.value}`, at } : call('NEGATE', [operand], at);
}

const sign = node([oneOf('-', '+')], (text, { start }) => ({ text, start }));
const signed: Syntax<Expression> = rule(
  'signed',
  node([many(sign), chain(primary, access)], (signs, operand, { end }) =>
    signs.reduceRight(
      (inner, { text, start }) => (text === '-' ? negate(inner, { start, end }) : { ...inner, at: { start, end } }),
      operand,
    ),
  ),
);

function binary(operand: Syntax<Expression>, ...operators: string[]): Syntax<Expression> {
  return chain(
    operand,
    node([oneOf(...operators), operand], (operator, right) => applying(operator, right)),
  );
}

const product = rule('product', binary(signed, '*', '/', '%', '||'));
const sum = rule('arithmetic', binary(product, '+', '-'));

function period(operand: Expression): readonly Expression[] {
  if (operand.kind === 'call' && operand.name === 'ROW' && operand.args.length === 2) return operand.args;
  throw new SqlError('OVERLAPS compares two periods, each written as (start, end).', operand.at);
}

const inSet = choice<Operation>(
  when(
    queryInParentheses,
    node([subquery], (query) => (operand, at) => ({ kind: 'subquery', form: 'in', operand, query, at })),
  ),
  node(['(', expressions, ')'], (items) => (operand, at) => call('IN', [operand, ...items], at)),
);

const negatable = choice<Operation>(
  node(['IN', inSet], (operation) => operation),
  node(
    [
      meaning({ 'BETWEEN SYMMETRIC': 'BETWEEN SYMMETRIC', 'BETWEEN ASYMMETRIC': 'BETWEEN', BETWEEN: 'BETWEEN' }),
      sum,
      'AND',
      sum,
    ],
    (operator, low, high) => applying(operator, low, high),
  ),
  node([oneOf('LIKE', 'SIMILAR TO'), sum, optional('ESCAPE', sum)], (operator, pattern, escape) =>
    escape ? applying(operator, pattern, escape) : applying(operator, pattern),
  ),
  node(['OVERLAPS', sum], (right) => (left, at) => call('OVERLAPS', [...period(left), ...period(right)], at)),
);
const membership = rule('membership', chain(sum, node([flag('NOT'), negatable], negatedIf)));

const comparison = meaning<Comparison>({
  '=': '=',
  '<>': '<>',
  '!=': '<>',
  '<': '<',
  '<=': '<=',
  '>': '>',
  '>=': '>=',
});

const compared = expecting<(operator: Comparison) => Operation>(
  'an expression',
  when(
    (peek) => is(peek(1), 'SOME', 'ANY', 'ALL') && is(peek(2), '('),
    node(
      [meaning({ SOME: 'some', ANY: 'some', ALL: 'all' }), subquery],
      (form, query) => (operator) => (operand, at) => ({
        kind: 'subquery',
        form,
        operand,
        comparison: operator,
        query,
        at,
      }),
    ),
  ),
  node([membership], (right) => (operator) => applying(operator, right)),
);

const property = choice<Operation>(
  node([meaning({ NULL: 'IS NULL', UNKNOWN: 'IS NULL', TRUE: 'IS TRUE', FALSE: 'IS FALSE' })], (test) =>
    applying(test),
  ),
  node(['DISTINCT FROM', membership], (right) => applying('IS DISTINCT FROM', right)),
  node(['JSON', optional(oneOf('VALUE', 'OBJECT', 'ARRAY', 'SCALAR'))], (type = 'VALUE', at) =>
    applying('IS JSON', symbol(type, at)),
  ),
);

const test = chain(
  membership,
  choice<Operation>(
    node([comparison, compared], (operator, operation) => operation(operator)),
    node(['IS', flag('NOT'), property], negatedIf),
  ),
);

const negation: Syntax<Expression> = rule(
  'negation',
  node([many('NOT'), test], (nots, operand, { end }) =>
    nots.reduceRight<Expression>((inner, { start }) => call('NOT', [inner], { start, end }), operand),
  ),
);

function logical(operand: Syntax<Expression>, operator: 'AND' | 'OR'): Syntax<Expression> {
  return node([list(operand, operator)], (operands, at) =>
    operands.length === 1 ? operands[0] : call(operator, operands, at),
  );
}

export const expressionRule = rule('expression', logical(rule('conjunction', logical(negation, 'AND')), 'OR'));
