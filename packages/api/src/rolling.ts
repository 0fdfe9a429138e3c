import { copyValue, explain, type KeySelector, NO_ROW, type OperatorFactory } from '@millrace/core';
import { addInPlace, type Aggregation } from './aggregations.ts';
import { finalResults } from './batch/fold-step.ts';
import { versionedEntry } from './state/versioning.ts';
import { viewable } from './state/viewing.ts';
import type { NewStep } from './step.ts';
import type { Upstream } from './upstream.ts';

const ENTRY = 'results';

export function rollingStep(name: string, upstream: Upstream, aggregation: Aggregation): NewStep {
  const { kind, code } = aggregation;
  return {
    ...{ name, code, versioning: {}, timestamps: 'keeps' },
    work: { kind: 'operator', create: rollingOperator(upstream.keyOf!, aggregation) },
    ...finalResults(upstream, aggregation),
    state: (versioning) => viewable({ kind, entries: { [ENTRY]: versionedEntry('table', 'value state', versioning) } }),
  };
}

/** For each record, emits its key's aggregate so far. */
function rollingOperator(keyOf: KeySelector, { first, add, sum }: Aggregation): OperatorFactory {
  return ({ flow, state, reject, skipsFailures }, { record: emit }) => {
    const totals = state.table<unknown>(ENTRY);
    return {
      prefetch: (hashes) => totals.prefetch(hashes),
      record(record, timestamp) {
        const input = skipsFailures ? copyValue(record) : record;
        let total: unknown;
        try {
          const key = keyOf(record);
          const row = totals.find(key, flow.keyHash);
          if (row === NO_ROW) {
            total = first(record);
            totals.insert(key, flow.keyHash, total);
          } else if (addInPlace(sum, totals, row, record)) {
            total = totals.read(row);
          } else {
            // A function that changes the total and then throws must leave the state as it was.
            total = add(skipsFailures ? totals.read(row) : totals.borrow(row), record);
            totals.write(row, total);
          }
        } catch (error) {
          return reject(explain(error, total, 'result'), input);
        }
        emit(total, timestamp);
      },
    };
  };
}
