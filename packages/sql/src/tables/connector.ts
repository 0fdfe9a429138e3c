import type { DataStream } from '@millrace/api';
import type { GenerateContext, Rows } from '../generate/rows.ts';
import type { Field } from '../plan/expression.ts';
import type { Scan, Sink } from '../plan/relation.ts';
import type { Row } from '../values/row.ts';
import type { Value } from '../values/value.ts';
import type { TableDefinition } from './definition.ts';

export interface Lookup {
  /** The rows, with a value for each of `fields`, that have these values in the key's columns. None of those is NULL. */
  find(key: readonly Value[]): readonly (readonly Value[])[] | Promise<readonly (readonly Value[])[]>;
  close?(): void | Promise<void>;
}

/**
 * What stands behind a table's 'connector' option. `asSource`, `asSink` and `checkLookup` run when a statement is
 * compiled: they do no I/O, and throw a `SqlError` for an option that is unknown, missing or wrong.
 */
export interface Connector {
  asSource?(table: TableDefinition): { readonly isBounded: boolean; readonly isUpdating: boolean };
  /**
   * True if `read` gives, in place of a complete changelog, the new row of a primary key or a DELETE that holds at least
   * the key. A `normalise` node then follows the scan.
   */
  givesUpserts?(table: TableDefinition): boolean;
  /** The scan's fields as a complete changelog. One that is updating comes from one subtask, or from a keyed step. */
  read?(scan: Scan, context: GenerateContext): DataStream<Row>;

  /** What it can take: only inserts, any change, or the latest row for each primary key. */
  asSink?(table: TableDefinition): { readonly takes: 'inserts' | 'changes' | 'upserts'; readonly usesTime?: boolean };
  /** Only one that has it gets a sink that overwrites. `read` are the tables of the query. */
  checkOverwrite?(table: TableDefinition, read: readonly TableDefinition[]): void;
  /** One that takes upserts gets no UPDATE_BEFORE, and all changes of a key in order in one subtask. */
  write?(rows: Rows, sink: Sink, context: GenerateContext): void;

  checkLookup?(table: TableDefinition, key: readonly string[]): void;
  /** Called in each subtask of a lookup join. */
  openLookup?(
    table: TableDefinition,
    key: readonly string[],
    fields: readonly Field[],
    context: GenerateContext,
  ): Lookup;
}
