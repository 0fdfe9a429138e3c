// The first row of each key. Neither operator ever takes a row back.

import { type KeySelector, NO_ROW, type OperatorFactory, type StateSpec } from '@millrace/core';
import type { SqlContext } from '../../library.ts';
import type { Field } from '../../plan/expression.ts';
import type { Deduplicate } from '../../plan/orders.ts';
import type { Row } from '../../values/row.ts';
import { EXPIRY_ENTRIES, expiryOf } from '../expiry.ts';
import { timeReader } from '../rows.ts';
import { TURN_ENTRIES, Turns } from '../sort/turns.ts';
import { projection } from './order.ts';

const SEEN = 'seen';

export const FIRST_STATE: StateSpec = {
  kind: 'keys that have had a row',
  entries: { [SEEN]: { scope: 'table', kind: 'times', version: 1 }, ...TURN_ENTRIES, ...EXPIRY_ENTRIES },
};

export function firstOperator(
  node: Deduplicate,
  inputFields: readonly Field[],
  keyOf: KeySelector,
  sql: SqlContext,
): OperatorFactory<Row, Row> {
  return (context, output) => {
    const { flow } = context;
    /** The time of each key's first row so far. */
    const seen = context.state.table<number>(SEEN);
    const project = projection(node.fields, inputFields, sql);
    const expiry = expiryOf(context, sql.settings.stateTtl, (key, hash) => seen.remove(seen.find(key, hash)));
    const common = {
      prefetch: seen.prefetch.bind(seen),
      restored: expiry?.restored,
      wake: expiry?.wake,
    };

    if (!node.time) {
      return {
        ...common,
        record(row, timestamp) {
          const key = keyOf(row);
          if (seen.find(key, flow.keyHash) !== NO_ROW) return;
          seen.insert(key, flow.keyHash, 0);
          expiry?.touch(key, flow.keyHash);
          output.record(project(row), timestamp);
        },
      };
    }

    const timeOf = timeReader(inputFields, node.time, sql);
    const turns = new Turns(context, output, {
      ...{ time: 'eventTime', inputFields },
      take(key, hash, [row]) {
        expiry?.touch(key, hash);
        return [project(row)];
      },
    });
    return {
      ...common,
      ...turns.handlers(expiry),
      record(row) {
        const key = keyOf(row);
        const hash = flow.keyHash;
        const time = timeOf(row);
        const entry = seen.find(key, hash);
        const earliest = entry === NO_ROW ? Infinity : seen.peek(entry);
        // A duplicate is left out as it should be, however late it is.
        if (time >= earliest || !turns.add(key, hash, time, row)) return;
        if (entry === NO_ROW) return seen.insert(key, hash, time);
        seen.write(entry, time);
        turns.cancel(key, hash, earliest);
      },
    };
  };
}
