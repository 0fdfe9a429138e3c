import type { AggregateFunction, ScalarFunction, TableFunction } from './functions/contract.ts';
import type { SqlSettings } from './settings.ts';
import type { Connector } from './tables/connector.ts';
import type { TableDefinition } from './tables/definition.ts';

/** The code behind the names in a plan, which is plain data. Function names are in upper case. */
export interface Library {
  readonly scalars: ReadonlyMap<string, ScalarFunction>;
  readonly aggregates: ReadonlyMap<string, AggregateFunction>;
  readonly tableFunctions: ReadonlyMap<string, TableFunction>;
  /** Throws a `SqlError` if the table names none that is known. */
  connectorOf(table: TableDefinition): Connector;
}

/** What every stage after the parser is given. */
export interface SqlContext {
  readonly library: Library;
  readonly settings: SqlSettings;
}
