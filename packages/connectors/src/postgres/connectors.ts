import type { Sink, Source } from '@millrace/core';
import { type DatabaseLookup, databaseLookup, type DatabaseLookupOptions } from '../database/lookup.ts';
import { databaseSource, type DatabaseSourceOptions } from '../database/scan/source.ts';
import { databaseSink, type DatabaseSinkOptions } from '../database/sink/sink.ts';
import type { DatabaseRow } from '../database/table.ts';
import { POSTGRES } from './dialect.ts';

/** Reads a table or a view once, in parallel. */
export function postgresSource<Row = DatabaseRow>(options: DatabaseSourceOptions): Source<Row> {
  return databaseSource(POSTGRES, options, 'postgresSource()');
}

/** Appends rows, by default exactly once, or upserts and deletes them. */
export function postgresSink<T>(options: DatabaseSinkOptions<T>): Sink<T> {
  return databaseSink(POSTGRES, options, 'postgresSink()');
}

/** For `mapAsync`: joins each record with the rows that have its key. */
export function postgresLookup<T, R, Row = DatabaseRow>(
  options: DatabaseLookupOptions<T, R, Row>,
): DatabaseLookup<T, R> {
  return databaseLookup(POSTGRES, options, 'postgresLookup()');
}
