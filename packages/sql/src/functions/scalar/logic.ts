// Three-valued logic, and the choice between values. What does not decide the result is not evaluated.

import { callOf, literal } from '../../plan/expression.ts';
import { commonType } from '../../types/coercion.ts';
import { BOOLEAN, NULL, withNullable } from '../../types/sql-type.ts';
import type { ScalarFunction } from '../contract.ts';
import {
  anything,
  boolean,
  notNull,
  type Parameter,
  repeated,
  rewritten,
  type Scalars,
  takes,
  takesAlike,
} from '../overloads.ts';

function connective(name: string, decisive: boolean): ScalarFunction {
  return {
    usage: `condition ${name} condition`,
    takesNulls: true,
    resolve: takes([repeated(boolean)], (types) => commonType(types)),
    code(args, _, code) {
      const names = args.map(() => code.temporary());
      const isDecided = args.map((arg, i) => `(${names[i]} = ${arg}) === ${decisive}`).join(' || ');
      return `${isDecided} ? ${decisive} : ${names.map((name) => `${name} === null`).join(' || ')} ? null : ${!decisive}`;
    },
  };
}

function test(usage: string, operand: Parameter, value: boolean | null): ScalarFunction {
  return { usage, takesNulls: true, resolve: takes([operand], notNull(BOOLEAN)), code: ([a]) => `${a} === ${value}` };
}

function isCondition(position: number, count: number): boolean {
  return position % 2 === 0 && position < count - 1;
}

const firstNotNull = takesAlike((common, args) =>
  withNullable(
    common,
    args.every((arg) => arg.type.nullable),
  ),
);

export const LOGIC: Scalars = {
  AND: connective('AND', false),
  OR: connective('OR', true),
  NOT: { usage: 'NOT condition', resolve: takes([boolean], notNull(BOOLEAN)), code: ([a]) => `!${a}` },
  'IS NULL': test('value IS [NOT] NULL', anything, null),
  'IS TRUE': test('condition IS [NOT] TRUE', boolean, true),
  'IS FALSE': test('condition IS [NOT] FALSE', boolean, false),
  CASE: {
    usage: 'CASE [value] WHEN … THEN … [ELSE …] END',
    takesNulls: true,
    resolve(args) {
      const result = commonType(args.filter((_, i) => !isCondition(i, args.length)).map((arg) => arg.type));
      const parameters = args.map((arg, i) => (isCondition(i, args.length) ? boolean.take(arg.type) : result));
      return result && parameters.every((type) => type !== undefined) ? { parameters, result } : undefined;
    },
    code: (args) => args.map((arg, i) => (i % 2 === 1 ? `? ${arg} :` : arg)).join(' '),
  },
  COALESCE: {
    usage: 'COALESCE(value, …)',
    takesNulls: true,
    resolve: firstNotNull,
    code: (args) => args.join(' ?? '),
  },
  IFNULL: rewritten('IFNULL(value, replacement)', (args, { call }) =>
    args.length === 2 ? call('COALESCE', ...args) : undefined,
  ),
  IF: rewritten('IF(condition, value, otherwise)', (args, { call }) => {
    const chosen = args.length === 3 ? call('CASE', ...args) : undefined;
    return chosen && { ...chosen, type: withNullable(chosen.type, chosen.type.nullable || args[0].type.nullable) };
  }),
  NULLIF: rewritten('NULLIF(value, other)', (args, { call }) => {
    if (args.length !== 2) return undefined;
    return callOf('CASE', [call('=', ...args), literal(null, NULL), args[0]], withNullable(args[0].type, true));
  }),
};
