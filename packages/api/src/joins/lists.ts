import { copyValue, NO_ROW, type PaneTable } from '@millrace/core';

export function appendTo<T>(lists: PaneTable<T[]>, key: unknown, hash: number, pane: number, item: T): void {
  const row = lists.find(key, hash, pane);
  if (row === NO_ROW) return lists.insert(key, hash, pane, [item]);
  const copy = copyValue(item);
  const list = lists.borrow(row);
  list.push(copy);
  lists.giveBack(row, list);
}
