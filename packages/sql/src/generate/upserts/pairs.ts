import { keysEqual, type OperatorFactory } from '@millrace/core';
import type { Field } from '../../plan/expression.ts';
import { DELETE, isRetraction, type Row, UPDATE_AFTER, UPDATE_BEFORE } from '../../values/row.ts';
import { Code, columnCode, columnsOf } from '../code.ts';
import { chained, type GenerateContext, operatorStep, type Rows } from '../rows.ts';

/**
 * A retraction that is followed at once by a row of the same key is an update, and any other is a DELETE. This runs
 * before rows are sent on by key, which would part the two. Only with `keepsBefore` does an update have its old row.
 */
export function pairUpdates(
  { stream, fields }: Rows,
  key: readonly Field[],
  keepsBefore: boolean,
  context: GenerateContext,
): Rows {
  const create: OperatorFactory<Row, Row> = ({ flow }, output) => {
    const haveSameKey = sameness(fields, key, context);
    let held: Row | undefined;
    let heldTimestamp = NaN;

    function release(op: Row['op']): void {
      const row = held;
      held = undefined;
      if (!row || (op === UPDATE_BEFORE && !keepsBefore)) return;
      row.op = op;
      output.record(row, heldTimestamp);
    }

    return {
      record(row, timestamp) {
        const isUpdate = held !== undefined && !isRetraction(row.op) && haveSameKey(held, row);
        // An old key ends when the update that changes it takes effect.
        if (held?.op === UPDATE_BEFORE && row.op === UPDATE_AFTER && !isUpdate) heldTimestamp = timestamp;
        release(isUpdate ? UPDATE_BEFORE : DELETE);
        if (isUpdate) row.op = UPDATE_AFTER;
        if (!isRetraction(row.op))
          return flow.isPaused ? flow.inOrder(() => output.record(row, timestamp)) : output.record(row, timestamp);
        held = { ...row };
        heldTimestamp = timestamp;
      },
      watermark(watermark) {
        release(DELETE);
        flow.inOrder(() => output.watermark(watermark));
      },
      endBatch: () => release(DELETE),
    };
  };
  return { fields, stream: chained(stream, operatorStep('PairUpdates', create)) };
}

/** Whether two rows agree in these columns. */
export function sameness(
  fields: readonly Field[],
  columns: readonly Field[],
  context: GenerateContext,
): (a: Row, b: Row) => boolean {
  const code = new Code(context);
  const tests = columns.map((column) => {
    const [a, b] = ['a', 'b'].map((row) => columnCode(column, columnsOf(fields, row)));
    return `(${a} === ${b} || ${code.bind(keysEqual)}(${a}, ${b}))`;
  });
  return code.compileFunction('areSame', 'a, b', () => `return ${tests.join(' && ') || 'true'};`);
}
