// Records that come from no exchange have no column of hashes by which their rows could be fetched together. So where
// a table has outgrown the processor's cache, a few of them wait until theirs have been.

import { type Flow, Generator, hashKey, type KeySelector, recordCopier, type RowTable } from '@millrace/core';
import { MAX_SHORT_UNITS } from './keys/short-keys.ts';

const TOGETHER = 64;
const LARGE_TABLE = 8192;

export interface ReadAhead {
  readonly record: (record: unknown) => void;
  readonly flush: () => Iterator<void>;
}

/** `take` gets each key's records in order, and the key's hash if that is known. It may pause the subtask. */
export function readAhead(
  flow: Flow,
  table: RowTable<unknown>,
  keyOf: KeySelector,
  take: (record: unknown, hash?: number) => void,
): ReadAhead {
  const generator = new Generator();
  const bind = (value: unknown): string => generator.bind(value);
  const [at, rows, pass] = [flow, table, take].map(bind);
  const [hashes, splits, indexes] = [Int32Array, Int32Array, Float64Array].map((Column) => bind(new Column(TOGETHER)));
  // A short key has a quicker way to its row. A record with no key, or that cannot be copied, is for `take` to judge.
  return generator.compile(`let waiting = [], count = 0;
    function takeFrom(from) {
      const { split, indexInSplit } = ${at};
      let i = from;
      while (i < count) {
        ${at}.split = ${splits}[i];
        ${at}.indexInSplit = ${indexes}[i];
        ${pass}(waiting[i], ${hashes}[i]);
        i++;
        if (${at}.isPaused) break;
      }
      ${at}.split = split;
      ${at}.indexInSplit = indexInSplit;
      return i;
    }
    function* flush() {
      ${rows}.prefetch(${hashes}.subarray(0, count));
      for (let taken = 0; (taken = takeFrom(taken)) < count; ) yield;
      count = 0;
    }
    function record(record) {
      if (count === 0 && ${rows}.size < ${LARGE_TABLE}) return ${pass}(record);
      let waits = false;
      try {
        const key = ${bind(keyOf)}(record);
        if (typeof key !== 'string' || key.length > ${MAX_SHORT_UNITS}) {
          if (count === 0) waiting = new Array(${TOGETHER});
          ${hashes}[count] = ${bind(hashKey)}(key);
          waiting[count] = ${bind(recordCopier())}(record);
          waits = true;
        }
      } catch {
        ${at}.drive(flush());
        return ${at}.inOrder(${pass}.bind(null, record));
      }
      if (!waits) return ${pass}(record);
      ${splits}[count] = ${at}.split;
      ${indexes}[count] = ${at}.indexInSplit;
      if (++count === ${TOGETHER}) ${at}.drive(flush());
    }
    return { record, flush };`);
}
