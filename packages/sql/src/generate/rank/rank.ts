// Chooses the operator for a top-N or a deduplication.

import type { DataStream, Upstream } from '@millrace/api';
import type { OperatorFactory, StateSpec } from '@millrace/core';
import type { Column } from '../../plan/expression.ts';
import type { Deduplicate, Over, Rank } from '../../plan/orders.ts';
import { propertiesOf } from '../../plan/properties.ts';
import type { Row } from '../../values/row.ts';
import { chained, type GenerateContext, keyedBy, operatorStep, type Rows, timeReader } from '../rows.ts';
import { windowDeadline } from '../window/clock.ts';
import { BEST_STATE, bestOperator } from './best.ts';
import { CHANGING_STATE, changingOperator } from './changing.ts';
import { FEW_STATE, fewOperator, isFew } from './few.ts';
import { FINAL_STATE, finalOperator } from './final.ts';
import { FIRST_STATE, firstOperator } from './first.ts';
import type { Ordering } from './results.ts';
import { sieveOperator, suitsSieve } from './sieve.ts';

/** A node that goes by the order of each partition's rows. */
type Ordered = Pick<Over, 'inputs' | 'fields' | 'partitionBy' | 'orderBy' | 'calls'> & Pick<Ordering, 'frame' | 'top'>;

export function generateRank(node: Rank, context: GenerateContext): DataStream<Row> {
  const ordered = { ...node, top: node };
  if (typeof node.waitsFor === 'object') return windowRank(ordered, node.waitsFor, context);
  const rows = sieved(node, context);
  if (node.waitsFor === 'end') return inOrderAtEnd('TopN', ordered, context, rows);
  const { isUpdating } = propertiesOf(node.inputs[0]);
  if (isUpdating || node.by !== 'ROW_NUMBER' || node.last > 1 || node.calls.length > 0)
    return inChangingOrder('TopN', ordered, context, rows);
  const upstream = keyedBy(rows, node.partitionBy, context);
  const contest = { ...node, inputFields: rows.fields, isVersioned: false };
  return untimed(upstream, 'Top1', bestOperator(contest, upstream.keyOf!, context), BEST_STATE);
}

export function generateDeduplicate(node: Deduplicate, context: GenerateContext): DataStream<Row> {
  const rows = context.rowsOf(node.inputs[0]);
  const upstream = keyedBy(rows, node.partitionBy, context);
  if (node.keep === 'first') {
    const create = firstOperator(node, rows.fields, upstream.keyOf!, context);
    return upstream.add(operatorStep('KeepFirst', create, () => FIRST_STATE));
  }
  const orderBy = node.time ? [{ column: node.time, descending: true, nullsFirst: false }] : [];
  const isVersioned = node.time !== undefined;
  const contest = { fields: node.fields, inputFields: rows.fields, orderBy, prefersLater: true, isVersioned };
  const create = bestOperator(contest, upstream.keyOf!, context);
  return isVersioned
    ? upstream.add(operatorStep('KeepLast', create, () => BEST_STATE))
    : untimed(upstream, 'KeepLast', create, BEST_STATE);
}

export function inOrderAtEnd(
  name: string,
  node: Ordered,
  context: GenerateContext,
  rows = context.rowsOf(node.inputs[0]),
): DataStream<Row> {
  const upstream = keyedBy(rows, node.partitionBy, context);
  return untimed(upstream, name, finalOperator(orderingOf(node, rows), upstream.keyOf!, context), FINAL_STATE);
}

export function inChangingOrder(
  name: string,
  node: Ordered,
  context: GenerateContext,
  rows = context.rowsOf(node.inputs[0]),
): DataStream<Row> {
  const upstream = keyedBy(rows, node.partitionBy, context);
  const ordering = orderingOf(node, rows);
  const [operator, state] = isFew(ordering) ? [fewOperator, FEW_STATE] : [changingOperator, CHANGING_STATE];
  return untimed(upstream, name, operator(ordering, upstream.keyOf!, context), state);
}

function windowRank(node: Ordered, end: Column, context: GenerateContext): DataStream<Row> {
  const rows = context.rowsOf(node.inputs[0]);
  const upstream = keyedBy(rows, node.partitionBy, context);
  const deadlineAt = windowDeadline(propertiesOf(node.inputs[0]).roles.get(end.id)!.window!, context.settings);
  const endOf = timeReader(rows.fields, end, context);
  const create = finalOperator(orderingOf(node, rows), upstream.keyOf!, context, (row) => deadlineAt(endOf(row)));
  return upstream.add(operatorStep('WindowTopN', create, () => FINAL_STATE));
}

export function sieved(node: Rank, context: GenerateContext): Rows {
  const rows = context.rowsOf(node.inputs[0]);
  // Better rows that have expired, or been taken back, keep no other out.
  const mayLoseRows =
    propertiesOf(node.inputs[0]).isUpdating || (context.settings.stateTtl > 0 && !node.waitsFor && !node.method);
  if (mayLoseRows || !suitsSieve(node)) return rows;
  const create = sieveOperator(node, rows.fields, keyedBy(rows, node.partitionBy, context).keyOf!, context);
  return { fields: rows.fields, stream: chained(rows.stream, operatorStep('LocalTopN', create)) };
}

function orderingOf(node: Ordered, { fields }: Rows): Ordering {
  return { ...node, inputFields: fields, isInputUpdating: propertiesOf(node.inputs[0]).isUpdating };
}

function untimed(
  upstream: Upstream,
  name: string,
  create: OperatorFactory<Row, Row>,
  state: StateSpec,
): DataStream<Row> {
  return upstream.add({ ...operatorStep(name, create, () => state), timestamps: 'none' });
}
