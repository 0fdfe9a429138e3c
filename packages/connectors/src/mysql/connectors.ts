import type { Sink, Source } from '@millrace/core';
import { type DatabaseLookup, databaseLookup, type DatabaseLookupOptions } from '../database/lookup.ts';
import { databaseSource, type DatabaseSourceOptions } from '../database/scan/source.ts';
import { databaseSink, type DatabaseSinkOptions } from '../database/sink/sink.ts';
import type { DatabaseRow } from '../database/table.ts';
import { MYSQL } from './dialect.ts';

/** Reads a table or a view once, in parallel. */
export function mysqlSource<Row = DatabaseRow>(options: DatabaseSourceOptions): Source<Row> {
  return databaseSource(MYSQL, options, 'mysqlSource()');
}

/** Appends rows, by default exactly once, or upserts and deletes them. */
export function mysqlSink<T>(options: DatabaseSinkOptions<T>): Sink<T> {
  return databaseSink(MYSQL, options, 'mysqlSink()');
}

/** For `mapAsync`: joins each record with the rows that have its key. */
export function mysqlLookup<T, R, Row = DatabaseRow>(options: DatabaseLookupOptions<T, R, Row>): DatabaseLookup<T, R> {
  return databaseLookup(MYSQL, options, 'mysqlLookup()');
}
