import { type DataStream, viewable } from '@millrace/api';
import { NO_ROW, type OperatorFactory } from '@millrace/core';
import { nodesOf, type Normalise } from '../../plan/relation.ts';
import { isText } from '../../types/sql-type.ts';
import { rowToExternal } from '../../values/external.ts';
import { DELETE, INSERT, type Row, UPDATE_AFTER, UPDATE_BEFORE } from '../../values/row.ts';
import { UNAVAILABLE } from '../../tables/formats/format.ts';
import { Code, columnsOf, outputCode } from '../code.ts';
import { EXPIRY_ENTRIES, expiryOf } from '../expiry.ts';
import { type GenerateContext, keyedBy, operatorStep } from '../rows.ts';
import { pairUpdates, sameness } from './pairs.ts';

const LATEST = 'latest rows';
const STATE = viewable({
  kind: 'normalise',
  entries: { [LATEST]: { scope: 'table', kind: LATEST, version: 1 }, ...EXPIRY_ENTRIES },
});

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
    const rows = state.table<Row>(LATEST);
    const expiry = expiryOf(operator, stateTtl, (key, hash) => {
      const at = rows.find(key, hash);
      if (at !== NO_ROW) rows.remove(at);
    });
    const keyOf = keyed.keyOf!;
    const areSame = sameness(node.fields, node.fields, context);
    const narrow = new Code(context).compileFunction<(row: Row) => Row>(
      'narrow',
      'row',
      () => `return ${outputCode(INSERT, node.fields, columnsOf(input.fields, 'row'))};`,
    );

    return {
      restored: expiry?.restored,
      wake: expiry?.wake,
      prefetch: (hashes) => rows.prefetch(hashes),
      record(change, timestamp) {
        const [key, hash] = [keyOf(change), flow.keyHash];
        const at = rows.find(key, hash);
        const before = at === NO_ROW ? undefined : rows.read(at);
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
          rows.insert(key, hash, row);
          expiry?.touch(key, hash);
          return emit(row, timestamp);
        }
        // With a time to live, what follows must hear of the key again, or its own state expires.
        if (stateTtl === 0 && areSame(before, row)) return;
        rows.write(at, row);
        expiry?.touch(key, hash);
        before.op = UPDATE_BEFORE;
        row.op = UPDATE_AFTER;
        emit(before, timestamp);
        flow.inOrder(() => emit(row, timestamp));
      },
    };
  };
  return keyed.add({ ...operatorStep('Normalise', create, () => STATE), goesByArrival: true });
}

const NEVER_SEEN =
  'Debezium left a large value out of this update, and no earlier change of the key has it. In PostgreSQL, set REPLICA IDENTITY FULL for its table';
