// What GROUP BY and window aggregates generate for their keys and calls.

import type { KeySelector } from '@millrace/core';
import { compileAggregates, type CompiledAggregates } from '../../functions/aggregates/compile.ts';
import type { Accumulator } from '../../functions/aggregates/contract.ts';
import type { Pages } from '../../functions/aggregates/pages.ts';
import type { SqlContext } from '../../library.ts';
import type { Aggregate, AggregateCall, WindowAggregate } from '../../plan/aggregates.ts';
import { newField } from '../../plan/expression.ts';
import { propertiesOf } from '../../plan/properties.ts';
import { BIGINT } from '../../types/sql-type.ts';
import type { Row } from '../../values/row.ts';
import { Code, columnCode, type Columns, columnsOf, keyCode } from '../code.ts';

/** Stands for several rows with its key, which have been added up before the exchange. */
export interface PartialRow extends Row {
  partial?: Accumulator;
}

export interface Grouping {
  readonly aggregates: CompiledAggregates;
  readonly keyOf: KeySelector;
  /** Adds a row, takes it back or merges it, as the row says. */
  readonly apply: (acc: Accumulator, row: PartialRow, pages?: Pages) => void;
  /** Whether all its rows have been taken back. */
  readonly isEmpty: (acc: Accumulator) => boolean;
  /** The keys and the results, for JavaScript that has `key`, `acc` and `pages` in reach. */
  readonly columnsIn: (code: Code) => Columns;
}

export function groupingOf(node: Aggregate | WindowAggregate, context: SqlContext): Grouping {
  const { keys, calls } = node;
  const [input] = node.inputs;
  const retracts = propertiesOf(input).isUpdating;
  const rowCount: AggregateCall = { field: newField('rows', BIGINT), name: 'COUNT', args: [], distinct: false };
  const aggregates = compileAggregates(retracts ? [...calls, rowCount] : calls, input.fields, { retracts }, context);

  const code = new Code(context);
  const bound = (fn: unknown): string => code.bind(fn);
  const isEmpty = retracts ? `${bound(aggregates.results.at(-1))}(acc) === 0` : 'false';
  const key = keyCode(keys.map((key) => columnCode(key, columnsOf(input.fields, 'row'))));
  // A row that state has forgotten cannot be taken back.
  const retracting = `else if (row.op & 1) { if (!(${isEmpty})) ${bound(aggregates.retract)}(acc, row, pages); }`;
  const generated = code.compile<Pick<Grouping, 'keyOf' | 'apply' | 'isEmpty'>>(`return {
    keyOf: (row) => ${key},
    apply(acc, row, pages) {
      if (row.partial !== undefined) ${bound(aggregates.merge)}(acc, row.partial, pages);
      ${retracts ? retracting : ''}
      else ${bound(aggregates.add)}(acc, row, pages);
    },
    isEmpty: (acc) => ${isEmpty},
  };`);

  const columnsIn = (code: Code): Columns =>
    new Map([
      ...keys.map(({ id }, i) => [id, keys.length === 1 ? 'key' : `key[${i}]`] as const),
      ...calls.map(({ field }, i) => [field.id, `${code.bind(aggregates.results[i])}(acc, pages)`] as const),
    ]);
  return { ...generated, aggregates, columnsIn };
}
