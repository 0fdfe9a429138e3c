import { type DataStream, viewable } from '@millrace/api';
import { END_OF_TIME, hashKey, NO_ROW, NO_SPLIT, type OperatorFactory, type StateSpec } from '@millrace/core';
import type { SqlContext } from '../../library.ts';
import type { Aggregate } from '../../plan/aggregates.ts';
import { showNames } from '../../plan/explain.ts';
import { propertiesOf } from '../../plan/properties.ts';
import { rowToExternal } from '../../values/external.ts';
import { DELETE, INSERT, type Row, UPDATE_AFTER, UPDATE_BEFORE } from '../../values/row.ts';
import { Code, outputCode } from '../code.ts';
import { EXPIRY_ENTRIES, expiryOf } from '../expiry.ts';
import { type GenerateContext, keyedBy, operatorStep } from '../rows.ts';
import { combined } from './combiner.ts';
import { Faults, FAULTS_ENTRY, PATIENCE_MS } from './faults.ts';
import { groupingOf } from './grouping.ts';
import { type Group, GROUP_ENTRIES, Groups } from './groups.ts';

const SEEN = 'seen';

export function generateAggregate(node: Aggregate, context: GenerateContext): DataStream<Row> {
  const { keys } = node;
  const rows = context.rowsOf(node.inputs[0]);
  // The one row of a query with no keys is always there.
  const ttl = keys.length === 0 ? 0 : (node.stateTtl ?? context.settings.stateTtl);
  const isDistinct = keys.length > 0 && !propertiesOf(node).isUpdating;
  const entries: StateSpec['entries'] = isDistinct
    ? ({ [SEEN]: { scope: 'table', kind: 'keys', version: 1 } } as const)
    : { ...GROUP_ENTRIES, ...FAULTS_ENTRY };
  const state = (): StateSpec =>
    viewable({ kind: 'GROUP BY', entries: { ...entries, ...EXPIRY_ENTRIES }, expires: ttl > 0 });
  const name = `${isDistinct ? 'Distinct' : 'GroupBy'}(${showNames(keys)})`;
  const step = operatorStep(name, (isDistinct ? distinctOperator : groupOperator)(node, ttl, context), state);
  return keyedBy(combined(rows, node, context), keys, context).add({ ...step, timestamps: 'none' });
}

function groupOperator(node: Aggregate, ttl: number, sql: SqlContext): OperatorFactory<Row, Row> {
  const { isBounded, isUpdating } = propertiesOf(node.inputs[0]);
  const toExternal = rowToExternal(node.inputs[0].fields);
  // Later steps may have a time to live too, and must hear that the group is alive.
  const repeats = ttl > 0;

  return (context, output) => {
    const { flow, reject } = context;
    const groups = new Groups(node, context, sql);
    const { keyOf, aggregates } = groups.grouping;
    const faults = aggregates.faultOf && new Faults(context, !isUpdating ? 0 : isBounded ? Infinity : PATIENCE_MS);
    const expiry = expiryOf(context, ttl, (key, hash) => {
      groups.remove(key, hash);
      faults?.note(key, hash, undefined);
    });

    function settle(group: Group): Row | undefined {
      const { key, hash, acc } = group;
      faults?.note(key, hash, aggregates.faultOf!(acc));
      expiry?.touch(key, hash);
      try {
        return groups.settle(group);
      } catch (error) {
        return void reject(error, { key });
      }
    }

    function* emitChanges(): Generator<void> {
      for (const group of groups.changed.takeAll()) {
        if (--flow.budget < 0 && flow.mustPause()) yield;
        flow.split = NO_SPLIT;
        const { before } = group;
        const after = settle(group);
        if (before !== undefined) {
          if (after !== undefined && !repeats && groups.isSame(before, after)) continue;
          before.op = after === undefined ? DELETE : UPDATE_BEFORE;
          output.record(before, NaN);
          if (flow.isPaused) yield;
        }
        if (after === undefined) continue;
        after.op = before === undefined ? INSERT : UPDATE_AFTER;
        output.record(after, NaN);
      }
    }

    function* showOnlyRow(): Generator<void> {
      if (node.keys.length > 0) return;
      groups.apply(null, hashKey(null), undefined);
      yield* emitChanges();
    }

    function* wake(): Generator<void> {
      yield* emitChanges();
      faults?.review(flow.now);
      if (expiry) yield* expiry.sweep();
    }

    function* finish(): Generator<void> {
      yield* showOnlyRow();
      faults?.review(Infinity);
      flow.inOrder(() => output.watermark(END_OF_TIME));
    }

    return {
      prefetch: (hashes) => groups.table.prefetch(hashes),
      record(row) {
        try {
          groups.apply(keyOf(row), flow.keyHash, row);
        } catch (error) {
          return reject(error, toExternal(row));
        }
        if (groups.changed.isFull) flow.drive(emitChanges());
      },
      endBatch: () => flow.drive(emitChanges()),
      // Its results are in no order of time, so the only watermark is the one at the end.
      watermark() {},
      restored() {
        expiry?.restored();
        faults?.review(flow.now);
        // Input that ends can be waited for, which spares the changelog a row for no input.
        if (!isBounded) flow.drive(showOnlyRow());
      },
      wake: () => flow.drive(wake()),
      finish: () => flow.drive(finish()),
    };
  };
}

/** Where rows only come, the first of each key is final. */
function distinctOperator(node: Aggregate, ttl: number, sql: SqlContext): OperatorFactory<Row, Row> {
  return (context, output) => {
    const { flow } = context;
    const seen = context.state.table<true>(SEEN);
    const expiry = expiryOf(context, ttl, (key, hash) => seen.remove(seen.find(key, hash)));
    const { keyOf, columnsIn } = groupingOf(node, sql);
    const code = new Code(sql);
    const body = (): string => `return ${outputCode(INSERT, node.fields, columnsIn(code))};`;
    const rowOf = code.compileFunction<(key: unknown) => Row>('rowOf', 'key', body);
    return {
      prefetch: (hashes) => seen.prefetch(hashes),
      record(row) {
        const key = keyOf(row);
        expiry?.touch(key, flow.keyHash);
        if (seen.find(key, flow.keyHash) !== NO_ROW) return;
        seen.insert(key, flow.keyHash, true);
        output.record(rowOf(key), NaN);
      },
      restored: expiry?.restored,
      wake: expiry?.wake,
    };
  };
}
