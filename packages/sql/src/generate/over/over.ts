import type { DataStream } from '@millrace/api';
import { type KeySelector, NO_ROW, type OperatorFactory } from '@millrace/core';
import type { SqlContext } from '../../library.ts';
import type { Field } from '../../plan/expression.ts';
import { forgetsByTime, type Over, overMode, rowsWait, type TimeKind } from '../../plan/orders.ts';
import { propertiesOf } from '../../plan/properties.ts';
import type { Row } from '../../values/row.ts';
import { Deadlines, EXPIRY_ENTRIES, expiryOf } from '../expiry.ts';
import { projection } from '../rank/order.ts';
import { inChangingOrder, inOrderAtEnd } from '../rank/rank.ts';
import { failOn } from '../rank/results.ts';
import { type GenerateContext, keyedBy, operatorStep, timeReader } from '../rows.ts';
import { TURN_ENTRIES, Turns } from '../sort/turns.ts';
import { type Progress, Running } from './running.ts';

const PROGRESS = 'frames';
const ENTRIES = {
  [PROGRESS]: { scope: 'table', kind: 'frames', version: 1 },
  ...TURN_ENTRIES,
  ...EXPIRY_ENTRIES,
} as const;

export function generateOver(node: Over, context: GenerateContext): DataStream<Row> {
  const mode = overMode(node, propertiesOf(node.inputs[0]));
  if (mode === 'atEnd') return inOrderAtEnd('Over', node, context);
  if (mode === 'changing') return inChangingOrder('Over', node, context);
  const rows = context.rowsOf(node.inputs[0]);
  const upstream = keyedBy(rows, node.partitionBy, context);
  const create = overInTime(node, mode, rows.fields, upstream.keyOf!, context);
  const state = { kind: `frames in ${mode}`, entries: ENTRIES, expires: forgetsByTime(node) };
  return upstream.add(operatorStep('Over', create, () => state));
}

function overInTime(
  node: Over,
  time: TimeKind,
  inputFields: readonly Field[],
  keyOf: KeySelector,
  sql: SqlContext,
): OperatorFactory<Row, Row> {
  const [{ column }] = node.orderBy;
  const timeColumn = `c${inputFields.findIndex(({ id }) => id === column.id)}` as const;
  const forgets = forgetsByTime(node);

  return (context, output) => {
    const { flow } = context;
    const table = context.state.table<Progress>(PROGRESS);
    const running = new Running(node, inputFields, sql);
    const free = (key: unknown, hash: number): void => table.remove(table.find(key, hash));
    const deadlines = forgets && time === 'eventTime' ? new Deadlines(context, free) : undefined;
    const expiry = deadlines ? undefined : expiryOf(context, forgets ? running.reach + 1 : sql.settings.stateTtl, free);

    function take(key: unknown, hash: number, rows: Row[], at: number): Row[] {
      const entry = table.find(key, hash);
      const progress = entry === NO_ROW ? running.create() : table.borrow(entry);
      let results;
      try {
        results = running.take(progress, rows);
      } catch (error) {
        failOn(rows, error, inputFields, context);
      }
      if (entry === NO_ROW) table.insert(key, hash, progress);
      else table.giveBack(entry, progress);
      deadlines?.keepUntil(key, hash, at + running.reach + 1);
      expiry?.touch(key, hash);
      return results;
    }

    if (!rowsWait(node, time)) {
      const copy = projection(inputFields, inputFields, sql);
      return {
        record: (row, timestamp) => output.record(take(keyOf(row), flow.keyHash, [copy(row)], flow.now)[0], timestamp),
        prefetch: (hashes) => table.prefetch(hashes),
        restored: expiry?.restored,
        wake: expiry?.wake,
      };
    }
    const turns = new Turns(context, output, { time, inputFields, take, deadlines });
    const timeOf = timeReader(inputFields, column, sql);
    return {
      ...turns.handlers(expiry),
      record(row) {
        // It was read from the clock before the exchange, so it may be behind that of a row that has had its turn.
        if (time === 'processingTime') row[timeColumn] = flow.now;
        turns.add(keyOf(row), flow.keyHash, timeOf(row), row);
      },
    };
  };
}
