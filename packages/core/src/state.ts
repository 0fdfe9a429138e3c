export const NO_ROW = -1;

/**
 * Values by key and namespace (a window, or 0). A row number stands for one entry while one record is handled.
 * The table keeps copies of what it is given, and throws `UnsupportedValue` for what it cannot copy.
 */
export interface StateTable<V> {
  /** The row, or `NO_ROW`. */
  find(key: unknown, hash: number, namespace: number): number;
  /** Adds an entry that `find` did not find. */
  insert(key: unknown, hash: number, namespace: number, value: V): number;
  /** A copy of the value. */
  read(row: number): V;
  /** The value, parts of which may be the table's own. It must be followed by `write` or `giveBack`. */
  borrow(row: number): V;
  write(row: number, value: V): void;
  /** Like `write` for a value that the caller lets go of: borrowed parts are not copied again. */
  giveBack(row: number, value: V): void;
  /** Brings the entries of these keys into the processor's cache. */
  prefetch(hashes: Int32Array, namespace: number): void;
}

/** A table whose namespaces are times. The entries of one time are a pane, and panes can be visited in order. */
export interface PaneTable<V> extends StateTable<V> {
  /** The earliest pane at or after `time`, or Infinity. */
  paneFrom(time: number): number;
  rowsOf(pane: number): Iterable<number>;
  keyOf(row: number): unknown;
  hashOf(row: number): number;
  /** Greater for an entry that was inserted later. */
  arrivalOf(row: number): number;
  dropPane(pane: number): void;
}

/** One operator's state, for the key groups of its subtask. */
export interface KeyedState {
  table<V>(): StateTable<V>;
  panes<V>(): PaneTable<V>;
}
