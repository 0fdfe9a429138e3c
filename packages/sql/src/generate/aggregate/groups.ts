// The state of GROUP BY. A group is read once in a batch, and its changes are folded into one.

import { keysEqual, NO_ROW, type OperatorContext, type PaneTable, type StateTable } from '@millrace/core';
import type { Accumulator } from '../../functions/aggregates/contract.ts';
import { type Page, type Pages, StoredPages } from '../../functions/aggregates/pages.ts';
import type { SqlContext } from '../../library.ts';
import type { Aggregate } from '../../plan/aggregates.ts';
import { isComposite } from '../../types/coercion.ts';
import { INSERT, type Row } from '../../values/row.ts';
import { Code, outputCode } from '../code.ts';
import { BatchPages } from './batch-pages.ts';
import { type Grouped, GroupIndex } from './group-index.ts';
import { type Grouping, groupingOf } from './grouping.ts';

const [GROUPS, PAGES] = ['groups', '#pages'];

export const GROUP_ENTRIES = {
  [GROUPS]: { scope: 'table', kind: 'accumulators', version: 1 },
  [PAGES]: { scope: 'panes', kind: 'pages of values', version: 1 },
} as const;

export interface Group extends Grouped {
  readonly acc: Accumulator;
  readonly pages: BatchPages | undefined;
  /** What was last emitted for it. */
  readonly before: Row | undefined;
  /** Whether `acc` has changed since the table got it. */
  isAhead: boolean;
}

export class Groups {
  readonly table: StateTable<Accumulator>;
  readonly changed = new GroupIndex<Group>();
  readonly grouping: Grouping;
  readonly isSame: (a: Row, b: Row) => boolean;
  private readonly pages: PaneTable<Page>;
  private readonly rowOf: (key: unknown, acc: Accumulator, pages: Pages | undefined) => Row;
  private readonly outlivesRows: boolean;

  constructor(node: Aggregate, { state }: OperatorContext, context: SqlContext) {
    this.table = state.table(GROUPS);
    this.pages = state.panes(PAGES);
    this.grouping = groupingOf(node, context);
    this.outlivesRows = node.keys.length === 0;
    const code = new Code(context);
    const tests = node.fields.flatMap(({ id, type }, i) => {
      if (!node.calls.some(({ field }) => field.id === id)) return [];
      return `${isComposite(type) ? code.bind(keysEqual) : 'Object.is'}(a.c${i}, b.c${i})`;
    });
    [this.rowOf, this.isSame] = code.compile<[Groups['rowOf'], Groups['isSame']]>(`return [
      (key, acc, pages) => (${outputCode(INSERT, node.fields, this.grouping.columnsIn(code))}),
      (a, b) => ${tests.join(' && ') || 'true'},
    ];`);
  }

  /** Without a row, it only sees to it that the group is there. */
  apply(key: unknown, hash: number, row: Row | undefined): void {
    const known = this.changed.find(key, hash, 0);
    if (known === undefined) return this.open(key, hash, row);
    if (row !== undefined) this.grouping.apply(known.acc, row, known.pages);
    known.isAhead = true;
  }

  /** Stores the group, and gives its row unless it has gone. */
  settle({ key, hash, acc, pages, isAhead }: Group): Row | undefined {
    pages?.writeBack();
    if (!this.outlivesRows && this.grouping.isEmpty(acc)) return void this.remove(key, hash, acc);
    if (isAhead || pages?.hasWaiting) this.table.giveBack(this.table.find(key, hash), acc);
    return this.rowOf(key, acc, pages);
  }

  remove(key: unknown, hash: number, acc?: Accumulator): void {
    const row = this.table.find(key, hash);
    if (row === NO_ROW) return;
    this.grouping.aggregates.release?.(acc ?? this.table.peek(row), this.pagesOf(key, hash)!);
    this.table.remove(row);
  }

  private open(key: unknown, hash: number, row: Row | undefined): void {
    const { table, grouping } = this;
    const at = table.find(key, hash);
    const stored = this.pagesOf(key, hash);
    const pages = stored && new BatchPages(stored);
    const acc = at === NO_ROW ? grouping.aggregates.create() : table.borrow(at);
    const before = at === NO_ROW ? undefined : this.rowOf(key, acc, pages);
    if (row !== undefined) grouping.apply(acc, row, pages);
    if (at === NO_ROW) table.insert(key, hash, acc);
    else table.giveBack(pages ? table.find(key, hash) : at, acc);
    this.changed.add({ key, hash, pane: 0, acc, pages, before, isAhead: false });
  }

  private pagesOf(key: unknown, hash: number): Pages | undefined {
    return this.grouping.aggregates.release && new StoredPages(this.pages, key, hash);
  }
}
