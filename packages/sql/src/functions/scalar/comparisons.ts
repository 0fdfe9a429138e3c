import type { Code } from '../../generate/code.ts';
import { asCall, type Call, type Expression, isVolatile, literal } from '../../plan/expression.ts';
import { isComposite } from '../../types/coercion.ts';
import { isKind, isText } from '../../types/sql-type.ts';
import { comparator, compareCode } from '../../values/compare.ts';
import type { Value } from '../../values/value.ts';
import type { ResolveContext, ScalarFunction } from '../contract.ts';
import { literalOf, notNull, type Scalars, takesAlike } from '../overloads.ts';
import { asItemFor, compared, equated } from './operands.ts';

/** Up to here a chain of `===` is quicker than a Set. */
const SHORT_LIST = 8;
/** Text without these is ordered alike by UTF-16 unit and by code point, against any other. */
const HIGH_UNIT = /[\ud800-\uffff]/;

function comparisonCode(operator: string, a: string, b: string, { args }: Call, code: Code): string {
  const { type } = args.find((arg) => arg.type.kind !== 'NULL') ?? args[0];
  const isOrder = operator !== '===' && operator !== '!==';
  const isPlainText = args.length === 2 && args.some((arg) => !HIGH_UNIT.test(String(literalOf(arg) ?? '\uffff')));
  const needsComparator = isComposite(type) || (isText(type) && isOrder && !isPlainText);
  return needsComparator ? `${compareCode(type, a, b, code)} ${operator} 0` : `${a} ${operator} ${b}`;
}

/** The fields of a row that is written out, also if it has been folded. */
function writtenFields(row: Expression): readonly Expression[] | undefined {
  const values = literalOf<Value[]>(row);
  if (values && row.type.kind === 'ROW') return row.type.fields.map(({ type }, i) => literal(values[i], type));
  return asCall(row, 'ROW')?.args;
}

/** `(a, b) = (c, d)` compares field by field, with three-valued logic. As in Flink, `<>` does not. */
function fieldByField(name: string, args: readonly Expression[], { call }: ResolveContext): Expression | undefined {
  const [left, right] = args.map(writtenFields);
  if (name === '<>' || !left || left.length !== right?.length) return undefined;
  const at = (operator: string, i: number): Expression => call(operator, left[i], right[i]);
  if (name === '=') return call('AND', ...left.map((_, i) => at(name, i)));
  const from = (i: number): Expression =>
    i === left.length - 1 ? at(name, i) : call('OR', at(name[0], i), call('AND', at('=', i), from(i + 1)));
  return from(0);
}

function comparison(name: string, operator = name): ScalarFunction {
  return {
    usage: `value ${name} value`,
    resolve: (args, context) =>
      fieldByField(name, args, context) ?? (name === operator ? compared : equated)(name, args),
    code: ([a, b], call, code) => comparisonCode(operator, a, b, call, code),
  };
}

function between(name: string, isSymmetric: boolean): ScalarFunction {
  return {
    usage: `value [NOT] ${name} low AND high`,
    resolve(args, { call }) {
      if (args.slice(0, isSymmetric ? 3 : 1).some(isVolatile)) return compared(name, args);
      const [value, low, high] = args;
      const within = (a: Expression, b: Expression): Expression =>
        call('AND', call('>=', value, a), call('<=', value, b));
      return isSymmetric ? call('OR', within(low, high), within(high, low)) : within(low, high);
    },
    takesNulls: true,
    implement({ args }) {
      const compare = comparator(args[0].type);
      const isInOrder = (a: Value, b: Value): boolean | null => (a === null || b === null ? null : compare(a, b) <= 0);
      return (value: Value, low: Value, high: Value) => {
        if (isSymmetric && (low === null || high === null)) return null;
        const isTurned = isSymmetric && !isInOrder(low, high);
        const [above, below] = [isInOrder(isTurned ? high : low, value), isInOrder(value, isTurned ? low : high)];
        return above === false || below === false ? false : above && below;
      };
    },
  };
}

function inCode([operand, ...items]: readonly string[], call: Call, code: Code): string {
  const value = code.temporary();
  const literals = call.args.slice(1).map((item) => literalOf<Value>(item));
  const start = `(${value} = ${operand}) === null ? null :`;
  if (!literals.includes(undefined) && !isComposite(call.args[0].type)) {
    const found =
      items.length <= SHORT_LIST
        ? items.map((item) => `${value} === ${item}`).join(' || ')
        : `${code.bind(new Set(literals.filter((item) => !Number.isNaN(item))))}.has(${value})`;
    return `${start} ${found} || ${literals.includes(null) ? 'null' : 'false'}`;
  }
  const names = items.map(() => code.temporary());
  const matches = items.map(
    (item, i) => `(${names[i]} = ${item}) !== null && ${comparisonCode('===', value, names[i], call, code)}`,
  );
  return `${start} ${matches.join(' || ')} || (${names.map((name) => `${name} === null`).join(' || ')} ? null : false)`;
}

function extreme(name: string, sign: number): ScalarFunction {
  return {
    usage: `${name}(value, …)`,
    resolve: takesAlike((common) => (isKind(common, 'MAP', 'MULTISET') ? undefined : notNull(common))),
    implement({ type }) {
      const compare = comparator(type);
      return (...values: Value[]) => values.reduce((best, value) => (sign * compare(value, best) > 0 ? value : best));
    },
  };
}

export const COMPARISONS: Scalars = {
  '=': comparison('=', '==='),
  '<>': comparison('<>', '!=='),
  '<': comparison('<'),
  '<=': comparison('<='),
  '>': comparison('>'),
  '>=': comparison('>='),
  'IS DISTINCT FROM': {
    usage: 'value IS [NOT] DISTINCT FROM value',
    takesNulls: true,
    resolve: (args) => equated('IS DISTINCT FROM', args, false),
    code([left, right], call, code) {
      const [a, b] = [code.temporary(), code.temporary()];
      const differ = comparisonCode('!==', a, b, call, code);
      return `(${a} = ${left}) !== (${b} = ${right}) && (${a} === null || ${b} === null || ${differ})`;
    },
  },
  BETWEEN: between('BETWEEN', false),
  'BETWEEN SYMMETRIC': between('BETWEEN SYMMETRIC', true),
  IN: {
    usage: 'value [NOT] IN (value, …)',
    takesNulls: true,
    resolve(args, { call }) {
      const [value, ...given] = args;
      const items = given.map((item) => asItemFor(value, item));
      if (items.length === 1) return call('=', value, items[0]);
      return writtenFields(value)
        ? call('OR', ...items.map((item) => call('=', value, item)))
        : compared('IN', [value, ...items]);
    },
    code: inCode,
  },
  GREATEST: extreme('GREATEST', 1),
  LEAST: extreme('LEAST', -1),
};
