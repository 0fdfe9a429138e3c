import { inspect } from 'node:util';
import { requireCount, requireOneOf, type Source, UsageError } from '@millrace/core';
import type { DatabaseOptions, Server } from '../database/server.ts';
import { Session, withSession } from '../database/session.ts';
import { isName, splitTableName, type Table, type TableName } from '../database/table.ts';
import type { TableChange } from './capture.ts';
import { CapturedTable } from './captured-table.ts';
import type { ChangeLog, Prepared } from './change-log.ts';
import type { Progress } from './progress.ts';
import { captureOf } from './queries.ts';
import { readChanges } from './read-changes.ts';

export interface ChangeOptions extends DatabaseOptions {
  readonly table: TableName;
  /** Only these, and the primary key. By default all, also those that are added while the job runs. */
  readonly columns?: readonly string[];
  /** `'snapshot'`, the default, gives the rows that are there and then the changes. `'latest'` gives only changes. */
  readonly startFrom?: 'snapshot' | 'latest';
  /** The most rows in one query of the snapshot. The default is 8,096. */
  readonly chunkSize?: number;
}

export const CHANGE_OPTIONS = ['table', 'columns', 'startFrom', 'chunkSize'];

/** What a source makes of a table's changes. */
export interface ChangeReading<T> {
  readonly mayWiden?: boolean;
  /** True if it does without the values that the log leaves out of a row. */
  readonly remembersRows?: boolean;
  /** Throws if the table does not suit it. The result adds a change's records to a batch. */
  converter(table: Table): (change: TableChange, records: T[]) => void;
}

interface Split<Setup> extends Prepared<Setup> {
  readonly table: Table;
}

export function changeSource<T, Setup>(
  server: Server,
  log: ChangeLog<Setup>,
  options: ChangeOptions,
  reading: ChangeReading<T>,
  who: string,
): Source<T, Split<Setup>, Progress> {
  const { table: name, columns, startFrom = 'snapshot', chunkSize = 8096 } = options;
  const path = splitTableName(name).filter(Boolean).join('.');
  requireOneOf(startFrom, ['snapshot', 'latest'], `The startFrom of ${who}`);
  requireCount(chunkSize, `The chunkSize of ${who}`, 10_000_000);
  if (columns !== undefined && !(Array.isArray(columns) && columns.every(isName)))
    throw new UsageError(`The columns of ${who} are a list of names, not ${inspect(columns)}`);
  const capturing = (table: Table): CapturedTable =>
    new CapturedTable(table, { columns, mayWiden: reading.mayWiden }, log.has);

  return {
    name: `Changes of ${path}`,
    // Without the host, whose address may change. Another server is noticed by its log.
    identity: `${server.dialect.name} changes:${server.database}:${path}`,
    bounded: false,
    parallel: false,
    // A snapshot never gives the same rows twice, so a checkpoint holds the rest of a batch.
    replayable: false,
    resumable: true,
    startsAtPresent: true,
    wantsCheckpoints: true,
    describe: ({ table }) => `table ${table.quoted}`,
    locate: (_, index) => ({ table: path, change: index }),

    splits: (_, context) =>
      withSession(server, context.signal, async (session) => {
        const table = await session.describe(name);
        const captured = capturing(table);
        reading.converter(table);
        return [{ table, ...(await log.prepare(session, captured, context)) }];
      }),

    async *read({ table, setup, position }, { cursor, signal: stopping, metrics, isRestored }) {
      const leaving = new AbortController();
      const signal = AbortSignal.any([stopping, leaving.signal]);
      const [session, captured, convert] = [new Session(server, signal), capturing(table), reading.converter(table)];
      const snapshotRows = metrics.counter('snapshotRows');
      let lag = 0;
      metrics.gauge('commitLagMs', () => lag);
      try {
        const reader = await log.open(session, captured, { setup, position: cursor?.position ?? position }, signal);
        const isCopied = startFrom === 'latest';
        const start = cursor ?? { position: reader.position, isCopied, parts: [], wasResumed: isRestored };
        for await (const { changes, progress } of readChanges(
          captureOf(session, captured, reader, signal),
          start,
          chunkSize,
        )) {
          const records: T[] = [];
          for (const change of changes) convert(change, records);
          const transaction = changes.at(-1)?.transaction;
          if (transaction) lag = Math.max(0, Date.now() - transaction.committedAt);
          else snapshotRows.inc(changes.length);
          yield { records, next: progress };
        }
      } finally {
        leaving.abort();
      }
    },

    async checkpointed(positions, context) {
      for (const { split, cursor } of positions) {
        const position = cursor?.position ?? split.position;
        if (position) await log.acknowledge?.(split.setup, position, context);
      }
    },

    ended: (context) => log.ended?.(context),
  };
}
