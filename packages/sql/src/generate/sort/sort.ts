import type { DataStream } from '@millrace/api';
import { NO_ROW, type OperatorFactory, type StateSpec } from '@millrace/core';
import { type Sort, streamingOrder, type TimeKind } from '../../plan/orders.ts';
import { propertiesOf } from '../../plan/properties.ts';
import type { Row } from '../../values/row.ts';
import { projection, rowComparator } from '../rank/order.ts';
import { inOrderAtEnd } from '../rank/rank.ts';
import { chained, type GenerateContext, keyedBy, operatorStep, timeReader } from '../rows.ts';
import { TURN_ENTRIES, Turns } from './turns.ts';

const COUNT = 'count';
const LIMIT_STATE: StateSpec = { kind: 'limit', entries: { [COUNT]: { scope: 'table', kind: 'count', version: 1 } } };
const SORT_STATE: StateSpec = { kind: 'rows that wait for their time', entries: TURN_ENTRIES, expires: true };

export function generateSort(node: Sort, context: GenerateContext): DataStream<Row> {
  if (node.orderBy.length === 0) return limited(node, context);
  const time = streamingOrder(node.orderBy, propertiesOf(node.inputs[0]));
  if (!time) return inOrderAtEnd('Sort', { ...node, partitionBy: [], calls: [] }, context);
  const upstream = keyedBy(context.rowsOf(node.inputs[0]), [], context);
  return upstream.add(operatorStep('Sort', timeSorter(node, time, context), () => SORT_STATE));
}

function timeSorter(node: Sort, time: TimeKind, sql: GenerateContext): OperatorFactory<Row, Row> {
  const { fields: inputFields } = sql.rowsOf(node.inputs[0]);
  const [{ column }, ...others] = node.orderBy;
  return (context, output) => {
    const { flow } = context;
    const compare = rowComparator(others, inputFields, sql);
    const project = projection(node.fields, inputFields, sql);
    const timeOf = time === 'eventTime' ? timeReader(inputFields, column, sql) : (): number => flow.now;
    const turns = new Turns(context, output, {
      ...{ time, inputFields },
      take: (_key, _hash, rows) => rows.sort(compare).map((row) => project(row)),
    });
    return { ...turns.handlers(), record: (row) => void turns.add(null, flow.keyHash, timeOf(row), row) };
  };
}

function limited(node: Sort, sql: GenerateContext): DataStream<Row> {
  const { stream, fields } = sql.rowsOf(node.inputs[0]);
  const end = node.offset + (node.limit ?? Infinity);

  // No subtask need send more than the limit.
  const trim: OperatorFactory<Row, Row> = (_, output) => {
    let count = 0;
    return { record: (row, timestamp) => (count++ < end ? output.record(row, timestamp) : undefined) };
  };

  const limit: OperatorFactory<Row, Row> = ({ state, flow }, output) => {
    const counts = state.table<number>(COUNT);
    const project = projection(node.fields, fields, sql);
    return {
      record(row, timestamp) {
        const entry = counts.find(null, flow.keyHash);
        const count = entry === NO_ROW ? 0 : counts.peek(entry);
        if (count >= end) return;
        if (entry === NO_ROW) counts.insert(null, flow.keyHash, 1);
        else counts.write(entry, count + 1);
        if (count >= node.offset) output.record(project(row), timestamp);
      },
    };
  };

  const trimmed = { fields, stream: chained(stream, operatorStep('LocalLimit', trim)) };
  return keyedBy(trimmed, [], sql).add(operatorStep('Limit', limit, () => LIMIT_STATE));
}
