import type { DataStream, NewStep } from '@millrace/api';
import { both, type KeyedJoin, LEFT, RIGHT, type Side } from '../../plan/joins.ts';
import { propertiesOf } from '../../plan/properties.ts';
import type { Row } from '../../values/row.ts';
import { type Answer, withRememberedAnswers } from '../remembered.ts';
import { type GenerateContext, keyedBy, type Rows, timeReader, withTimestamps } from '../rows.ts';
import { EARLIEST_TIME } from '../watermark.ts';
import { intervalJoinStep } from './interval.ts';
import type { JoinSpec } from './pairs.ts';
import { regularJoinStep } from './regular.ts';
import { goesByTimes, temporalJoinStep } from './temporal.ts';
import { windowJoinStep } from './window.ts';

export function generateKeyedJoin(node: KeyedJoin, context: GenerateContext): DataStream<Row> {
  const rows = both((side) => inputOf(node, side, context));
  const keyed = both((side) => {
    const keys = node.keys.map(({ columns }) => columns[side]);
    return keyedBy(rows[side], keys, context);
  });
  const inputs = both((side) => rows[side].fields);
  const step = stepOf(node, { inputs, context, keyOf: both((side) => keyed[side].keyOf!) });
  if (node.kind !== 'temporalJoin' || !propertiesOf(node).isUpdating) return keyed[LEFT].add(step, keyed[RIGHT]);
  return withRememberedAnswers(keyed[LEFT].add<Answer>(step, keyed[RIGHT]), inputs[LEFT], inputs[LEFT], context);
}

/** Batch mode hands a key's rows over in order of their timestamps, so those must be the join's times. */
function inputOf(node: KeyedJoin, side: Side, context: GenerateContext): Rows {
  const { stream, fields } = context.rowsOf(node.inputs[side]);
  const isTimed = node.kind === 'intervalJoin' || (node.kind === 'temporalJoin' && goesByTimes(node));
  const time = context.settings.isBatch && isTimed ? node.times?.[side] : undefined;
  if (!time) return { stream, fields };
  const timeOf = timeReader(fields, time, context);
  const member = `c${fields.findIndex(({ id }) => id === time.id)}` as const;
  return { fields, stream: withTimestamps(stream, (row) => (row[member] === null ? EARLIEST_TIME : timeOf(row))) };
}

function stepOf(node: KeyedJoin, spec: Omit<JoinSpec, 'node'>): NewStep {
  switch (node.kind) {
    case 'regularJoin':
      return regularJoinStep({ ...spec, node });
    case 'intervalJoin':
      return intervalJoinStep({ ...spec, node });
    case 'windowJoin':
      return windowJoinStep({ ...spec, node });
    case 'temporalJoin':
      return temporalJoinStep({ ...spec, node });
  }
}
