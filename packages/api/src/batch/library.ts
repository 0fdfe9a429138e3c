// For libraries that bring operators of their own.

export { groupKeeper } from './groups.ts';
export { chooseJoin } from './join-choice.ts';
export { joinOperator } from './join.ts';
export { Groups } from './keys/group-key.ts';
export { sortOrder } from './keys/sort-order.ts';
export { batchStep, mustPause, withinBudget } from './results.ts';
export { IndexedList } from './spill/indexed-list.ts';
export { Sorter } from './spill/sorter.ts';
