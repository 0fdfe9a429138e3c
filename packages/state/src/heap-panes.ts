import { OrderedMap } from '@js-sdsl/ordered-map';
import type { PaneTable } from '@millrace/core';
import { withRoom } from './grow.ts';
import { HeapTable } from './heap-table.ts';

export class HeapPanes<V> extends HeapTable<V> implements PaneTable<V> {
  private readonly rowsByPane = new OrderedMap<number, number[]>();
  private arrivals = new Float64Array(0);
  private arrivalCount = 0;

  override insert(key: unknown, hash: number, pane: number, value: V): number {
    const row = super.insert(key, hash, pane, value);
    const rows = this.rowsByPane.getElementByKey(pane);
    if (rows) rows.push(row);
    else this.rowsByPane.setElement(pane, [row]);
    this.arrivals = withRoom(this.arrivals, row + 1);
    this.arrivals[row] = this.arrivalCount++;
    return row;
  }

  paneFrom(time: number): number {
    const found = this.rowsByPane.lowerBound(time);
    return found.isAccessible() ? found.pointer[0] : Infinity;
  }

  rowsOf(pane: number): readonly number[] {
    return this.rowsByPane.getElementByKey(pane) ?? [];
  }

  keyOf(row: number): unknown {
    return this.index.keyOf(row);
  }

  hashOf(row: number): number {
    return this.index.hashOf(row);
  }

  arrivalOf(row: number): number {
    return this.arrivals[row];
  }

  dropPane(pane: number): void {
    for (const row of this.rowsOf(pane)) this.remove(row);
    this.rowsByPane.eraseElementByKey(pane);
  }
}
