import type { DataStream } from '@millrace/api';
import { evaluate } from '../optimise/fold.ts';
import { propertiesOf } from '../plan/properties.ts';
import type { Union, Values } from '../plan/relation.ts';
import { INSERT, type Row } from '../values/row.ts';
import { type GenerateContext, hasOneSubtask, isSingle, keyedBy } from './rows.ts';

export function generateUnion(node: Union, context: GenerateContext): DataStream<Row> {
  const inputs = node.inputs.map((input) => context.rowsOf(input));
  const isSpread = !inputs.every(({ stream }) => isSingle(stream));
  const [first, ...others] = inputs.map((rows, i) => {
    const hasSingle = rows.stream.upstream.inputs.some(hasOneSubtask);
    // A row and its retraction must go the same way, so a changelog is not dealt out.
    if (!isSpread || !hasSingle || !propertiesOf(node.inputs[i]).isUpdating) return rows.stream;
    return rows.stream.keyBy(keyedBy(rows, rows.fields, context).keyOf!);
  });
  return first.union(...others);
}

export function generateValues({ rows }: Values, context: GenerateContext): DataStream<Row> {
  const rowOf = (values: Values['rows'][number]): Row => ({
    op: INSERT,
    ...Object.fromEntries(values.map((value, position) => [`c${position}`, evaluate(value, context)])),
  });
  return context.env.fromCollection(rows.map(rowOf));
}
