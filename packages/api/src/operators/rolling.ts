import { copyValue, explain, type KeySelector, NO_ROW, type OperatorFactory, type StateSpec } from '@millrace/core';
import { addInPlace, type Aggregation } from '../aggregations.ts';
import { versionedEntry, type Versioning } from '../state/versioning.ts';

const ENTRY = 'results';

export function rollingState({ kind }: Aggregation, versioning: Versioning<unknown>): StateSpec {
  return { kind, entries: { [ENTRY]: versionedEntry('table', 'value state', versioning) } };
}

/** For each record, emits its key's aggregate so far. */
export function rollingOperator(keyOf: KeySelector, { first, add, sum }: Aggregation): OperatorFactory {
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
