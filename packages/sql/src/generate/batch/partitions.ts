// OVER and top-N. Rows are sorted by partition and order, and each partition is worked through in a list that spills.

import { batchStep, type DataStream, groupKeeper, Groups, IndexedList, mustPause } from '@millrace/api';
import { Sorter, sortOrder, withinBudget } from '@millrace/api';
import type { KeySelector, OperatorFactory } from '@millrace/core';
import type { SqlContext } from '../../library.ts';
import type { Over, Rank } from '../../plan/orders.ts';
import type { Row } from '../../values/row.ts';
import { numberer } from '../over/places.ts';
import { evaluator } from '../over/whole.ts';
import { projection, rowComparator } from '../rank/order.ts';
import { sieved } from '../rank/rank.ts';
import { failOn, type Ordering } from '../rank/results.ts';
import { chained, type GenerateContext, keyedBy, type Rows } from '../rows.ts';
import { groupedBy } from './aggregate.ts';
import { sortKeysOf } from './sort.ts';

/** The part of the step's memory for the partition at hand. */
const LIST_SHARE = 1 / 4;

export function batchOver(node: Over, context: GenerateContext): DataStream<Row> {
  return eachPartition('Over', node, context.rowsOf(node.inputs[0]), context);
}

export function batchRank(node: Rank, context: GenerateContext): DataStream<Row> {
  if (node.method === 'sort') return eachPartition('TopN', { ...node, top: node }, sieved(node, context), context);
  const rows = context.rowsOf(node.inputs[0]);
  const compare = rowComparator(node.orderBy, rows.fields, context);
  const better = node.prefersLater
    ? (held: Row, row: Row): Row => (compare(row, held) <= 0 ? row : held)
    : (held: Row, row: Row): Row => (compare(row, held) < 0 ? row : held);
  const best = groupedBy(rows, node.partitionBy, context).reduce(better);
  const project = projection(node.fields, rows.fields, context);
  const fn = (row: unknown): Row => project(row as Row);
  return chained(best.name('Top1'), { name: 'Project', work: { kind: 'map', fn }, timestamps: 'none' });
}

function eachPartition(
  name: string,
  node: (Over | Rank) & Pick<Ordering, 'top'>,
  rows: Rows,
  context: GenerateContext,
): DataStream<Row> {
  const upstream = keyedBy(rows, node.partitionBy, context);
  const ordering = { ...node, inputFields: rows.fields, isInputUpdating: false };
  return upstream.add(batchStep(name, withinBudget(partitionOperator(ordering, upstream.keyOf!, context))));
}

function partitionOperator(ordering: Ordering, keyOf: KeySelector, sql: SqlContext): OperatorFactory {
  const { fields, inputFields, orderBy, calls, top } = ordering;
  return (context, { record: emit }) => {
    const { flow, batch } = context;
    const sorter = new Sorter(context, batch!.memoryBytes * (1 - LIST_SHARE));
    const rows = new IndexedList<Row>(batch!, batch!.memoryBytes * LIST_SHARE);
    const compare = rowComparator(orderBy, inputFields, sql);
    const { results, moveTo } = evaluator(ordering, inputFields, compare, sql);
    const resultFields = calls.map(({ field }) => field);
    const project = projection(fields, inputFields, sql, resultFields);
    const numberAt = numberer(top?.by ?? 'ROW_NUMBER', compare);
    const [first, last] = top ? [top.first, top.last] : [1, Infinity];

    let arrivals = 0;
    const keys = [...sortKeysOf(orderBy, inputFields, sql), ...(top?.prefersLater ? [() => -arrivals++] : [])];
    const order = keys.length > 0 ? sortOrder(keys, 'ORDER BY') : undefined;

    function resultAt(at: number): Row {
      try {
        moveTo(rows, at);
      } catch (error) {
        failOn([rows.at(at)], error, inputFields, context);
      }
      return project(rows.at(at), results, 0);
    }

    function* finish(): Generator<void> {
      const groups = new Groups(yield* sorter.sorted());
      const { cursor } = groups;
      while (groups.nextGroup()) {
        let [from, to] = [0, 0];
        for (; groups.hasMore(); to++) {
          rows.push(cursor.entryBytes, cursor.take() as Row);
          const number = numberAt(rows, to);
          if (number > last) break;
          if (number < first) from++;
          if (mustPause(flow)) yield;
        }
        for (let at = 0; at < to; at++) {
          const result = resultAt(at);
          if (at >= from) emit(result, NaN);
          if (mustPause(flow)) yield;
        }
        rows.clear();
      }
      sorter.clear();
    }

    return { record: groupKeeper(context, sorter, { keyOf, order }), finish: () => flow.drive(finish()) };
  };
}
