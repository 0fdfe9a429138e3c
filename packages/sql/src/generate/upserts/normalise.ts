import type { DataStream } from '@millrace/api';
import { NO_ROW, type OperatorFactory } from '@millrace/core';
import { nodesOf, type Normalise } from '../../plan/relation.ts';
import { isText } from '../../types/sql-type.ts';
import { rowToExternal } from '../../values/external.ts';
import { DELETE, INSERT, type Row, UPDATE_AFTER, UPDATE_BEFORE } from '../../values/row.ts';
import { UNAVAILABLE } from '../../tables/formats/format.ts';
import { Code, columnsOf, outputCode } from '../code.ts';
import { type GenerateContext, keyedBy, operatorStep } from '../rows.ts';
import { type Expiring, lifetimesOf, stateWithLifetimes } from './lifetimes.ts';
import { pairUpdates, sameness } from './pairs.ts';

interface Latest extends Expiring {
  readonly row: Row;
}

const LATEST = 'latest rows';

/** What is taken back has the values that were added, and the timestamp of the change that takes it back. */
export function generateNormalise(node: Normalise, context: GenerateContext): DataStream<Row> {
  const input = pairUpdates(context.rowsOf(node.inputs[0]), node.key, false, context);
  const keyed = keyedBy(input, node.key, context);
  const { stateTtl } = context.settings;
  const isDebezium = nodesOf(node).some(
    (each) => each.kind === 'scan' && Object.values(each.table.options).includes('debezium-json'),
  );
  const texts = node.fields.flatMap(({ type }, position) =>
    isDebezium && isText(type) ? [`c${position}` as const] : [],
  );

  const create: OperatorFactory<Row, Row> = (operator, { record: emit }) => {
    const { flow, state, reject } = operator;
    const rows = state.table<Latest>(LATEST);
    const { now, watch, ...timed } = lifetimesOf(rows, stateTtl, operator);
    const keyOf = keyed.keyOf!;
    const areSame = sameness(node.fields, node.fields, context);
    const narrow = new Code(context).compileFunction<(row: Row) => Row>(
      'narrow',
      'row',
      () => `return ${outputCode(INSERT, node.fields, columnsOf(input.fields, 'row'))};`,
    );

    return {
      ...timed,
      prefetch: (hashes) => rows.prefetch(hashes),
      record(change, timestamp) {
        const [key, hash] = [keyOf(change), flow.keyHash];
        const at = rows.find(key, hash);
        const before = at === NO_ROW ? undefined : rows.read(at).row;
        if (change.op === DELETE) {
          if (!before) return;
          rows.remove(at);
          before.op = DELETE;
          return emit(before, timestamp);
        }
        const row = narrow(change);
        for (const name of texts) {
          if (row[name] !== UNAVAILABLE) continue;
          if (!before) return reject(new Error(NEVER_SEEN), rowToExternal(input.fields)(change));
          row[name] = before[name];
        }
        if (!before) {
          rows.insert(key, hash, { row, written: now() });
          watch(key, hash);
          return emit(row, timestamp);
        }
        // With a time to live, what follows must hear of the key again, or its own state expires.
        if (stateTtl === 0 && areSame(before, row)) return;
        rows.write(at, { row, written: now() });
        before.op = UPDATE_BEFORE;
        row.op = UPDATE_AFTER;
        emit(before, timestamp);
        flow.inOrder(() => emit(row, timestamp));
      },
    };
  };
  return keyed.add(operatorStep('Normalise', create, stateWithLifetimes('normalise', { [LATEST]: 'table' })));
}

const NEVER_SEEN =
  'Debezium left a large value out of this update, and no earlier change of the key has it. In PostgreSQL, set REPLICA IDENTITY FULL for its table';
