import type { Expression } from '../../plan/expression.ts';
import { STRING, withNullable } from '../../types/sql-type.ts';
import { comparator } from '../../values/compare.ts';
import type { AggregateFunction } from '../contract.ts';
import { literalOf, symbol, takes, text } from '../overloads.ts';
import { asJson } from '../scalar/json/constructors.ts';
import { objectText } from '../scalar/json/document.ts';
import { distinctly } from './distinct.ts';
import { listed, pairType } from './ordered.ts';
import { entriesOf, sortedValues } from './sorted-bag.ts';
import { counted } from './sums.ts';

const JSON_TEXT = withNullable(STRING, false);

export const JSON_ARRAYAGG: AggregateFunction = {
  usage: 'JSON_ARRAYAGG(value [NULL ON NULL | ABSENT ON NULL])',
  prepare: withLastAsJson,
  resolve: takes([symbol, text], JSON_TEXT),
  accumulate({ args: [onNull] }, context) {
    const inList = listed(context, (list) => `'[' + ${list}.join() + ']'`);
    const taking =
      (method: 'add' | 'retract') =>
      ([, value]: readonly string[]): string =>
        inList[method]!([`${value} ?? 'null'`]);
    return { ...inList, add: taking('add'), retract: taking('retract'), takesNulls: literalOf(onNull) === 'NULL' };
  },
};

export const JSON_OBJECTAGG: AggregateFunction = {
  usage: 'JSON_OBJECTAGG([KEY] key VALUE value [NULL ON NULL | ABSENT ON NULL])',
  prepare: withLastAsJson,
  resolve: takes([symbol, text, text], JSON_TEXT),
  accumulate({ args: [onNull] }, context) {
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
          ${members[method]([`[${key}, ${value} ?? 'null']`])} ${rows[method]([])} ${keys[method]!([key])}
        }`;
    return {
      takesNulls: true,
      add: taking('add'),
      retract: taking('retract'),
      merge: () => members.merge() + rows.merge() + keys.merge!(),
      result: () => `${code.bind(membersText)}(${code.bind(entriesOf)}(${members.bag}, pages))`,
      fault: { condition: `${rows.result()} > ${keys.result()}`, message: 'JSON_OBJECTAGG has the same key twice' },
    };
  },
};

function withLastAsJson(args: readonly Expression[]): Expression[] {
  return args.map((arg, i) => (i === args.length - 1 ? asJson(arg) : arg));
}

function refuseNullKey(): never {
  throw new TypeError('A key of JSON_OBJECTAGG cannot be NULL');
}

function membersText(entries: readonly [member: [key: string, json: string], count: number][]): string {
  return objectText(entries.map(([member]) => member));
}
