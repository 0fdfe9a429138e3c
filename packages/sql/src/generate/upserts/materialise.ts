// Where the key of a sink is not a key of its rows, or changes may overtake each other, several rows may have one key
// at once. The sink gets the latest of those that have not been taken back.

import { type DataStream, viewable } from '@millrace/api';
import { NO_ROW, type OperatorFactory } from '@millrace/core';
import { type Bag, newBag, type Page, releaseBag, StoredPages } from '../../functions/aggregates/pages.ts';
import { countSorted, greatestOf, leastAbove } from '../../functions/aggregates/sorted-bag.ts';
import type { Field } from '../../plan/expression.ts';
import { DOUBLE, type SqlType } from '../../types/sql-type.ts';
import { comparator } from '../../values/compare.ts';
import { DELETE, isRetraction, type Op, type Row, UPDATE_AFTER, UPDATE_BEFORE } from '../../values/row.ts';
import type { Value } from '../../values/value.ts';
import { Code, columnCode, columnsOf, rowCode } from '../code.ts';
import { EXPIRY_ENTRIES, expiryOf } from '../expiry.ts';
import { type GenerateContext, keyedBy, operatorStep, type Rows } from '../rows.ts';

type Values = readonly Value[];

interface Candidates {
  /** The latest. */
  shown: Values;
  /** The others, numbered as they came: as `[identity, number]`, and as `[number, values]`. */
  hidden: { readonly byIdentity: Bag; readonly byAge: Bag; count: number } | null;
}

const [ROWS, PAGES] = ['rows', 'hidden rows'];
const STATE = viewable({
  kind: 'materialise',
  entries: {
    [ROWS]: { scope: 'table', kind: ROWS, version: 1 },
    [PAGES]: { scope: 'panes', kind: PAGES, version: 1 },
    ...EXPIRY_ENTRIES,
  },
});

/** `rows` are as `pairUpdates` gives them. A retraction takes back the oldest row that agrees with it in `identity`. */
export function materialise(
  rows: Rows,
  key: readonly Field[],
  identity: readonly Field[],
  context: GenerateContext,
): DataStream<Row> {
  const keyed = keyedBy(rows, key, context);
  const { fields } = rows;
  const compareIdentities = comparator(rowOf(identity.map(({ type }) => type)));
  const byIdentity = comparator(rowOf([rowOf(identity.map(({ type }) => type)), DOUBLE]));
  const byAge = (a: Value, b: Value): number => ((a as Values)[0] as number) - ((b as Values)[0] as number);
  const places = identity.map(({ id }) => fields.findIndex((field) => field.id === id));
  const identityOf = (values: Values): Values => places.map((place) => values[place]);

  const create: OperatorFactory<Row, Row> = (operator, { record: emit }) => {
    const { flow, state } = operator;
    const [table, pageTable] = [state.table<Candidates>(ROWS), state.panes<Page>(PAGES)];
    const expiry = expiryOf(operator, context.settings.stateTtl, (key, hash) => {
      const at = table.find(key, hash);
      if (at === NO_ROW) return;
      release(table.read(at), key, hash);
      table.remove(at);
    });
    const code = new Code(context);
    const columns = fields.map((field) => columnCode(field, columnsOf(fields, 'row')));
    const valuesOf = code.compileFunction<(row: Row) => Values>(
      'valuesOf',
      'row',
      () => `return [${columns.join(', ')}];`,
    );
    const toRow = code.compileFunction<(op: Op, values: Values) => Row>(
      'toRow',
      'op, values',
      () =>
        `return ${rowCode(
          'op',
          fields.map((_, i) => `values[${i}]`),
        )};`,
    );

    function release({ hidden }: Candidates, key: unknown, hash: number): void {
      for (const bag of hidden ? [hidden.byIdentity, hidden.byAge] : [])
        releaseBag(bag, new StoredPages(pageTable, key, hash));
    }

    function count({ hidden }: Candidates, number: Value, values: Values, change: number, pages: StoredPages): void {
      countSorted(hidden!.byIdentity, [identityOf(values), number], change, byIdentity, pages);
      countSorted(hidden!.byAge, [number, values], change, byAge, pages);
    }

    function add(held: Candidates, values: Values, pages: StoredPages): void {
      held.hidden ??= { byIdentity: newBag(0), byAge: newBag(1), count: 0 };
      count(held, held.hidden.count++, held.shown, 1, pages);
      held.shown = values;
    }

    function retract(held: Candidates, values: Values, pages: StoredPages): 'unchanged' | 'replaced' | 'gone' {
      const { hidden, shown } = held;
      const wanted = identityOf(values);
      const oldest = hidden && (leastAbove(hidden.byIdentity, [wanted, -1], byIdentity, pages) as Values | undefined);
      if (oldest && compareIdentities(oldest[0], wanted) === 0) count(held, oldest[1], values, -1, pages);
      else if (compareIdentities(identityOf(shown), wanted) === 0) {
        const latest = hidden && (greatestOf(hidden.byAge, pages) as Values | null);
        if (!latest) return 'gone';
        count(held, latest[0], (held.shown = latest[1] as Values), -1, pages);
        return 'replaced';
      }
      return 'unchanged';
    }

    return {
      restored: expiry?.restored,
      wake: expiry?.wake,
      prefetch: (hashes) => table.prefetch(hashes),
      record(row, timestamp) {
        const [key, hash, values, { op }] = [keyed.keyOf!(row), flow.keyHash, valuesOf(row), row];
        const at = table.find(key, hash);
        if (at === NO_ROW && isRetraction(op)) return void (op === DELETE && emit(row, timestamp));
        if (at === NO_ROW) {
          table.insert(key, hash, { shown: values, hidden: null });
          expiry?.touch(key, hash);
          return emit(row, timestamp);
        }
        const [held, pages] = [table.borrow(at), new StoredPages(pageTable, key, hash)];
        const outcome = isRetraction(op) ? retract(held, values, pages) : (add(held, values, pages), 'replaced');
        if (outcome === 'gone' || held.hidden?.byAge.size === 0) {
          release(held, key, hash);
          held.hidden = null;
        }
        const { shown } = held;
        expiry?.touch(key, hash);
        if (outcome === 'gone') table.remove(at);
        else table.giveBack(at, held);
        // The new row of an update follows its old one.
        if (outcome !== 'unchanged' && op !== UPDATE_BEFORE)
          emit(toRow(outcome === 'gone' ? DELETE : UPDATE_AFTER, shown), timestamp);
      },
    };
  };
  return keyed.add(operatorStep('Materialise', create, () => STATE));
}

function rowOf(types: readonly SqlType[]): SqlType {
  return { kind: 'ROW', fields: types.map((type, i) => ({ name: `f${i}`, type })), nullable: true };
}
