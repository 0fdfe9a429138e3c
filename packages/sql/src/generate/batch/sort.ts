import type { DataStream, SortKey as StreamSortKey } from '@millrace/api';
import type { OperatorFactory } from '@millrace/core';
import type { SqlContext } from '../../library.ts';
import type { Field } from '../../plan/expression.ts';
import type { Sort, SortKey } from '../../plan/orders.ts';
import { sortableOf } from '../../values/sortable.ts';
import type { Row } from '../../values/row.ts';
import { Code, columnCode, columnsOf } from '../code.ts';
import { projection } from '../rank/order.ts';
import { type GenerateContext, operatorStep } from '../rows.ts';

export function batchSort(node: Sort, context: GenerateContext): DataStream<Row> {
  const { orderBy, offset, limit } = node;
  const { stream, fields } = context.rowsOf(node.inputs[0]);
  const sorted = orderBy.length > 0 ? stream.sort(...sortKeysOf(orderBy, fields, context)).name('Sort') : stream;
  const end = Math.min(offset + (limit ?? Infinity), Number.MAX_SAFE_INTEGER);
  const limited = limit === undefined ? sorted : sorted.first(end).name('Limit');
  const create: OperatorFactory<Row, Row> = (_, output) => {
    const project = projection(node.fields, fields, context);
    let count = 0;
    return { record: (row) => void (count++ < offset || output.record(project(row), NaN)) };
  };
  const step = operatorStep(offset > 0 ? 'Offset' : 'Project', create);
  return limited.upstream.add({ ...step, timestamps: 'none', singleBecause: 'its rows are in order' });
}

export function sortKeysOf(
  keys: readonly SortKey[],
  fields: readonly Field[],
  sql: SqlContext,
): StreamSortKey<Row, never>[] {
  return keys.map(({ column, descending, nullsFirst }) => {
    const code = new Code(sql);
    const value = columnCode(column, columnsOf(fields, 'row'));
    const sortable = sortableOf(column.type);
    const key = sortable ? `${value} === null ? null : ${code.bind(sortable)}(${value})` : value;
    const by = code.compileFunction<(row: Row) => unknown>('sortKey', 'row', () => `return ${key};`);
    return { by, descending, nulls: nullsFirst ? 'first' : 'last' };
  });
}
