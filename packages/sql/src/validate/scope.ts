import type { SqlContext } from '../library.ts';
import type { Expression as ExpressionNode, Identifier } from '../parse/expression-nodes.ts';
import type { Query } from '../parse/query-nodes.ts';
import type { Expression, Field } from '../plan/expression.ts';
import type { Relation } from '../plan/relation.ts';
import type { TableDefinition } from '../tables/definition.ts';

export type CatalogEntry =
  | { readonly kind: 'table'; readonly table: TableDefinition }
  /** With the text of its query, and the catalog in which the names in that are found. */
  | { readonly kind: 'view'; readonly query: string; readonly columns?: readonly string[]; readonly catalog?: Names }
  /** Gives a plan with new column ids each time. */
  | { readonly kind: 'plan'; readonly plan: () => Relation };

export interface Names {
  readonly currentDatabase?: string;
  /** Throws a `SqlError` if there is none. */
  find(name: Identifier): CatalogEntry;
  /** For `FROM 'events.csv'`. */
  tableOfFile(path: string): TableDefinition;
}

export interface Validation extends SqlContext {
  readonly catalog: Names;
}

export interface ScopeColumn {
  readonly field: Field;
  /** The name or alias that may stand before its own. */
  readonly table?: string;
  /** True for the two halves of a USING column, which can be reached only through their table. */
  readonly isHidden?: boolean;
}

/** What the names in an expression can mean. */
export interface Scope {
  readonly validation: Validation;
  readonly columns: readonly ScopeColumn[];
  /** That of the query around a subquery. */
  readonly outer?: Scope;
  /** Gives the meaning of what only this clause knows, such as an aggregate. It is asked first, about every part. */
  readonly intercept?: (node: ExpressionNode, scope: Scope) => Expression | undefined;
}

/** An item of FROM. */
export interface Source {
  readonly relation: Relation;
  readonly columns: readonly ScopeColumn[];
}

/** What a query can see besides its own FROM. */
export interface Surroundings {
  readonly validation: Validation;
  readonly commonTables: ReadonlyMap<string, Relation>;
  readonly viewDepth: number;
  readonly outer?: Scope;
  /** Plans a query within this one. */
  readonly plan: (query: Query, around: Surroundings) => Relation;
}
