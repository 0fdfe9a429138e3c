// NOW() or RAND() over a changelog would take back another row than the one that was added. So each row's result is
// kept, and a retraction gets that.

import type { DataStream } from '@millrace/api';
import { keysEqual, NO_ROW, type OperatorFactory } from '@millrace/core';
import { propertiesOf } from '../plan/properties.ts';
import type { Relation } from '../plan/relation.ts';
import { INSERT, isRetraction, type Row } from '../values/row.ts';
import { EXPIRY_ENTRIES, expiryOf } from './expiry.ts';
import { type GenerateContext, keyedBy, operatorStep } from './rows.ts';

interface Remembered {
  readonly row: Row;
  /** Null if the row was filtered out. */
  readonly result: Row | null;
}

const ENTRIES = {
  counts: { scope: 'table', kind: 'table', version: 1 },
  /** A key's rows are numbered from 0, and each number is a pane. */
  results: { scope: 'panes', kind: 'panes', version: 1 },
} as const;

/** `calc` emits at most one result for each row, at once. */
export function withRememberedResults(
  input: Relation,
  calc: OperatorFactory<Row, Row>,
  sql: GenerateContext,
): DataStream<Row> {
  const [uniqueKey] = propertiesOf(input).uniqueKeys;
  const keyed = keyedBy(
    sql.rowsOf(input),
    input.fields.filter(({ id }) => uniqueKey?.includes(id) ?? true),
    sql,
  );
  const { stateTtl } = sql.settings;

  const create: OperatorFactory<Row, Row> = (context, output) => {
    const { flow, state } = context;
    const counts = state.table<number>('counts');
    const results = state.panes<Remembered>('results');
    let made: Row | null = null;
    const inner = calc(context, { ...output, record: (result) => (made = result) });
    const expiry = expiryOf(context, stateTtl, (key, hash) => {
      for (let number = countOf(key, hash) - 1; number >= 0; number--) results.remove(results.find(key, hash, number));
      setCount(key, hash, 0);
    });

    function countOf(key: unknown, hash: number): number {
      const entry = counts.find(key, hash);
      return entry === NO_ROW ? 0 : counts.peek(entry);
    }

    function setCount(key: unknown, hash: number, count: number): void {
      const entry = counts.find(key, hash);
      if (entry !== NO_ROW) return count > 0 ? counts.write(entry, count) : counts.remove(entry);
      if (count > 0) counts.insert(key, hash, count);
    }

    function add(key: unknown, hash: number, row: Row, timestamp: number): Row | null {
      made = null;
      inner.record(row, timestamp);
      const count = countOf(key, hash);
      results.insert(key, hash, count, { row, result: made });
      setCount(key, hash, count + 1);
      expiry?.touch(key, hash);
      return made;
    }

    function takeBack(key: unknown, hash: number, row: Row): Row | null {
      const last = countOf(key, hash) - 1;
      for (let number = last; number >= 0; number--) {
        const found = results.read(results.find(key, hash, number));
        if (!keysEqual(found.row, row)) continue;
        const moved = results.read(results.find(key, hash, last));
        results.write(results.find(key, hash, number), moved);
        results.remove(results.find(key, hash, last));
        setCount(key, hash, last);
        return found.result;
      }
      // It has expired.
      return null;
    }

    return {
      record(change, timestamp) {
        const row: Row = { ...change, op: INSERT };
        const result = (isRetraction(change.op) ? takeBack : add)(keyed.keyOf!(row), flow.keyHash, row, timestamp);
        if (result) output.record({ ...result, op: change.op }, timestamp);
      },
      watermark: inner.watermark,
      restored: expiry?.restored,
      wake: expiry && (() => flow.drive(expiry.sweep())),
    };
  };
  return keyed.add(
    operatorStep('RememberResults', create, () => ({
      kind: 'remembered results',
      entries: { ...ENTRIES, ...EXPIRY_ENTRIES },
    })),
  );
}
