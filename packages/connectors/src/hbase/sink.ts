// Each batch has later timestamps than the one before. The REST server goes on trying a request for minutes after we
// have given it up; with the server's timestamps, such a request would overwrite newer cells.

import { setTimeout as sleep } from 'node:timers/promises';
import { formatSize, requireCount, type Sink, type SinkWriter, type Size, toBytes } from '@millrace/core';
import { sparingly } from '../http/sparing-warnings.ts';
import { CELL_SET, writeRow } from './cell-set.ts';
import { type Change, ChangeBatch } from './changes.ts';
import { checkTable } from './check-table.ts';
import { deletePaths, MAX_KEY_BYTES } from './paths.ts';
import { Table, type Target } from './table.ts';

/** The server deletes one row per request. */
const DELETES_AT_ONCE = 8;

export interface BatchOptions {
  /** A batch is sent at this many records. The default is 1,000. */
  readonly batchRecords?: number;
  /** A batch is sent at this size. The default is 2 MiB. */
  readonly batchSize?: Size;
  /** Of a record's key, column names and values. The default is 10 MB, just under HBase's own limit for a cell. */
  readonly maxRecordSize?: Size;
}

export const BATCH_OPTIONS = ['batchRecords', 'batchSize', 'maxRecordSize'] as const;

export function changeSink<T>(target: Target & BatchOptions, changeOf: (record: T) => Change): Sink<T> {
  const { name } = new Table(target);
  const maxRecords = requireCount(target.batchRecords ?? 1000, 'batchRecords', 100_000);
  const maxBytes = toBytes(target.batchSize ?? '2MiB', 'batchSize');
  const maxRecordBytes = toBytes(target.maxRecordSize ?? '10MB', 'maxRecordSize');

  /** Fills one batch while the one before it is under way, and no more. */
  function writerTo(table: Table): SinkWriter<T> {
    const send = batchSender(table);
    let batch = new ChangeBatch();
    let sending = Promise.resolve();
    async function handOver(): Promise<void> {
      await sending;
      if (batch.records === 0) return;
      sending = send(batch);
      // Whoever awaits it next reports its failure.
      sending.catch(() => {});
      batch = new ChangeBatch();
    }
    return {
      write(record) {
        const change = changeOf(record);
        batch.add(change, checkedSize(change, maxRecordBytes));
        return batch.records < maxRecords && batch.bytes < maxBytes ? undefined : handOver();
      },
      flush: () => handOver().then(() => sending),
    };
  }

  return {
    name: 'HBase',
    identity: name,
    borrowsRecords: true,
    wantsCheckpoints: true,
    async open({ signal, warn, subtask }) {
      const table = new Table(target, { signal, warn: sparingly(warn) }, subtask);
      await checkTable(table, 'keys');
      return writerTo(table);
    },
  };
}

/** The server would refuse a whole batch for one of these faults. */
function checkedSize({ key, deletes, puts, timestamp = 0 }: Change, limit: number): number {
  if (key.length === 0 || key.length > MAX_KEY_BYTES)
    throw new RangeError(`A row key must have from 1 to ${MAX_KEY_BYTES} bytes, not ${key.length}`);
  if (!Number.isSafeInteger(timestamp) || timestamp < 0)
    throw new RangeError(`A cell's timestamp must be whole milliseconds from 1970 on, not ${timestamp}`);
  let size = key.length;
  for (const column of deletes) size += column.length;
  for (const [column, value] of puts) size += column.length + value.length;
  if (size > limit) throw new RangeError(`The row has ${size} bytes, and the limit is ${formatSize(limit)}`);
  return size;
}

function batchSender(table: Table): (batch: ChangeBatch) => Promise<void> {
  let putAt = 0;
  return async (batch) => {
    // Timestamps must not run ahead of the clock, or they would hide what the next run writes.
    if (Date.now() <= putAt) await sleep(2);
    const deleteAt = Math.max(Date.now(), putAt + 1);
    putAt = deleteAt + 1;
    let puts = '';
    const paths: string[] = [];
    for (const row of batch.rows.values()) {
      if (row.cells.size > 0) puts += writeRow(row, row.timestamp ?? putAt);
      if (row.deletes.size > 0) paths.push(...deletePaths(row.key, row.deletes, row.timestamp ?? deleteAt));
    }
    // Puts go first, so that readers do not miss a row that only changes. The row in the path is overruled.
    const put = { method: 'PUT', path: '/batch', headers: { 'content-type': CELL_SET } };
    if (puts) table.expect(200, await table.request({ ...put, body: Buffer.from(puts, 'latin1') }));
    const left = paths.values();
    const deleteInTurn = async (): Promise<void> => {
      for (const path of left) table.expect(200, await table.request({ method: 'DELETE', path }));
    };
    await Promise.all(Array.from({ length: DELETES_AT_ONCE }, deleteInTurn));
  };
}
