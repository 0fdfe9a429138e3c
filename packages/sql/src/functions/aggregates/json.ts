import type { Code } from '../../generate/code.ts';
import { callOf, columnOf, type Expression, newField } from '../../plan/expression.ts';
import { STRING, withNullable } from '../../types/sql-type.ts';
import { comparator } from '../../values/compare.ts';
import { quoteJson } from '../../values/json.ts';
import type { AggregateFunction } from '../contract.ts';
import { anything, literalOf, symbol, takes, text } from '../overloads.ts';
import { distinctly } from './distinct.ts';
import { listed, pairType } from './ordered.ts';
import { entriesOf, sortedValues } from './sorted-bag.ts';
import { counted } from './sums.ts';

const JSON_TEXT = withNullable(STRING, false);

export const JSON_ARRAYAGG: AggregateFunction = {
  usage: 'JSON_ARRAYAGG(value [NULL ON NULL | ABSENT ON NULL])',
  resolve: takes([symbol, anything], JSON_TEXT),
  accumulate({ args: [onNull, element] }, context) {
    const inList = listed(context, (list) => `'[' + ${list}.join() + ']'`);
    const taking =
      (method: 'add' | 'retract') =>
      ([, value]: readonly string[]): string =>
        inList[method]!([jsonCode(value, element, context.code)]);
    return { ...inList, add: taking('add'), retract: taking('retract'), takesNulls: literalOf(onNull) === 'NULL' };
  },
};

export const JSON_OBJECTAGG: AggregateFunction = {
  usage: 'JSON_OBJECTAGG([KEY] key VALUE value [NULL ON NULL | ABSENT ON NULL])',
  resolve: takes([symbol, text, anything], JSON_TEXT),
  accumulate({ args: [onNull, , member] }, context) {
    const { code } = context;
    const members = sortedValues(comparator(pairType(STRING, STRING)), context);
    const rows = counted(context, [], (count) => count);
    const keys = distinctly(
      counted(context, [], (count) => count),
      1,
      context,
    );
    const taking =
      (method: 'add' | 'retract') =>
      ([, key, value]: readonly string[]): string => `
        if (${key} === null) ${code.bind(refuseNullKey)}();
        if (${value} !== null || ${literalOf(onNull) === 'NULL'}) {
          ${members[method]([`[${key}, ${jsonCode(value, member, code)}]`])} ${rows[method]([])} ${keys[method]!([key])}
        }`;
    return {
      takesNulls: true,
      add: taking('add'),
      retract: taking('retract'),
      merge: () => members.merge() + rows.merge() + keys.merge!(),
      result: () => `${code.bind(objectText)}(${code.bind(entriesOf)}(${members.bag}, pages))`,
      fault: { condition: `${rows.result()} > ${keys.result()}`, message: 'JSON_OBJECTAGG has the same key twice' },
    };
  },
};

function jsonCode(value: string, { type }: Expression, code: Code): string {
  const field = newField('value', type);
  return `(${code.expression(callOf('JSON_STRING', [columnOf(field)], STRING), new Map([[field.id, value]]))} ?? 'null')`;
}

function refuseNullKey(): never {
  throw new TypeError('A key of JSON_OBJECTAGG cannot be NULL');
}

function objectText(entries: readonly [member: [key: string, json: string], count: number][]): string {
  return `{${entries.map(([[key, json]]) => `${quoteJson(key)}:${json}`).join()}}`;
}
