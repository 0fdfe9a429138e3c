import type { DataStream, GroupedStream } from '@millrace/api';
import type { OperatorFactory } from '@millrace/core';
import type { Accumulator } from '../../functions/aggregates/contract.ts';
import type { Aggregate } from '../../plan/aggregates.ts';
import { showNames } from '../../plan/explain.ts';
import type { Field } from '../../plan/expression.ts';
import { INSERT, type Row } from '../../values/row.ts';
import { groupingOf } from '../aggregate/grouping.ts';
import { Code, outputCode } from '../code.ts';
import { chained, type GenerateContext, keyedBy, operatorStep, type Rows } from '../rows.ts';

interface Functions {
  readonly create: () => Accumulator;
  readonly add: (acc: Accumulator, row: Row) => Accumulator;
  readonly merge: (acc: Accumulator, other: Accumulator) => Accumulator;
  readonly rowOf: (acc: Accumulator, key: unknown) => Row;
}

export function groupedBy(rows: Rows, keys: readonly Field[], context: GenerateContext): GroupedStream<Row, unknown> {
  return keys.length === 0 ? rows.stream.groupAll() : rows.stream.groupBy(keyedBy(rows, keys, context).keyOf!);
}

export function batchAggregate(node: Aggregate, context: GenerateContext): DataStream<Row> {
  const { keys, calls, method } = node;
  const groups = groupedBy(context.rowsOf(node.inputs[0]), keys, context);
  const { create, add, merge, rowOf } = functionsOf(node, context);
  const results =
    method === 'sort'
      ? groups.reduceGroup((rows, key) => {
          const acc = create();
          for (const row of rows) add(acc, row);
          return [rowOf(acc, key)];
        })
      : groups.aggregate(method === 'hash' ? { create, add } : { create, add, merge }, rowOf);
  results.name(`${calls.length === 0 ? 'Distinct' : 'GroupBy'}(${showNames(keys)})`);
  if (keys.length > 0) return results;

  const orEmpty: OperatorFactory<Row, Row> = (_, output) => {
    let hasRow = false;
    return {
      record: (row) => ((hasRow = true), output.record(row, NaN)),
      finish: () => void (hasRow || output.record(rowOf(create(), null), NaN)),
    };
  };
  return chained(results, operatorStep('OneRow', orEmpty));
}

function functionsOf(node: Aggregate, context: GenerateContext): Functions {
  const { aggregates, columnsIn } = groupingOf(node, context);
  const { create, add, merge, faultOf } = aggregates;
  const code = new Code(context);
  return code.compile(`return {
    create: ${code.bind(create)},
    add: (acc, row) => (${code.bind(add)}(acc, row), acc),
    merge: (acc, other) => (${code.bind(merge)}(acc, other), acc),
    rowOf(acc, key) {
      const pages = undefined, fault = ${faultOf ? `${code.bind(faultOf)}(acc)` : 'undefined'};
      if (fault !== undefined) throw new RangeError(fault);
      return ${outputCode(INSERT, node.fields, columnsIn(code))};
    },
  };`);
}
