import type { Expression, Identifier, Name, Node, TypeNode } from './expression-nodes.ts';
import type { Hint, Option, Query } from './query-nodes.ts';

/** A statement's span leaves out its semicolon. */
export type Statement =
  | QueryStatement
  | Insert
  | StatementSet
  | CreateTable
  | CreateView
  | CreateFunction
  | CreateNamespace
  | Drop
  | Alter
  | Use
  | Setting
  | Show
  | ShowCreate
  | Describe
  | Explain
  | StopJob;

export type ObjectKind = 'catalog' | 'database' | 'table' | 'view' | 'function';

interface QueryStatement extends Node {
  readonly kind: 'query';
  readonly query: Query;
}

export interface Insert extends Node {
  readonly kind: 'insert';
  readonly table: Identifier;
  readonly hints: readonly Hint[];
  readonly overwrite: boolean;
  readonly partition: readonly PartitionValue[];
  readonly columns?: readonly Name[];
  readonly query: Query;
}

export interface PartitionValue extends Node {
  readonly column: Name;
  readonly value: Expression;
}

/** Either spelling, from its first word to END. */
export interface StatementSet extends Node {
  readonly kind: 'statement-set';
  readonly inserts: readonly Insert[];
}

interface Create extends Node {
  readonly name: Identifier;
  readonly ifNotExists: boolean;
  readonly comment?: string;
}

export type ColumnDefinition = Node & { readonly name: Name; readonly comment?: string } & (
    | { readonly kind: 'physical'; readonly type: TypeNode }
    | { readonly kind: 'computed'; readonly expression: Expression }
    | { readonly kind: 'metadata'; readonly type: TypeNode; readonly key?: string; readonly virtual: boolean }
  );

export interface WatermarkDefinition extends Node {
  readonly column: Name;
  readonly expression: Expression;
}

/** Also for one written after its column. */
export interface PrimaryKey extends Node {
  readonly name?: Name;
  readonly columns: readonly Name[];
}

export interface TableElements {
  readonly columns: readonly ColumnDefinition[];
  readonly watermark?: WatermarkDefinition;
  readonly primaryKey?: PrimaryKey;
}

export interface Distribution extends Node {
  readonly algorithm?: 'HASH' | 'RANGE';
  readonly columns: readonly Name[];
  readonly buckets?: number;
}

export interface LikeOption extends Node {
  readonly strategy: 'INCLUDING' | 'EXCLUDING' | 'OVERWRITING';
  readonly feature:
    'ALL' | 'CONSTRAINTS' | 'DISTRIBUTION' | 'GENERATED' | 'METADATA' | 'OPTIONS' | 'PARTITIONS' | 'WATERMARKS';
}

export interface CreateTable extends Create, TableElements {
  readonly kind: 'create-table';
  readonly temporary: boolean;
  /** REPLACE TABLE needs the table to exist; CREATE OR REPLACE TABLE does not. */
  readonly replace?: 'existing' | 'any';
  /** `CREATE TABLE t (b, a) AS …`, which only orders the query's columns. */
  readonly columnOrder?: readonly Name[];
  readonly distribution?: Distribution;
  readonly partitionedBy: readonly Name[];
  readonly options: readonly Option[];
  readonly like?: Node & { readonly table: Identifier; readonly options: readonly LikeOption[] };
  readonly query?: Query;
}

export interface CreateView extends Create {
  readonly kind: 'create-view';
  readonly temporary: boolean;
  readonly orReplace: boolean;
  readonly columns?: readonly Name[];
  readonly query: Query;
}

export interface FunctionBody extends Node {
  /** `module#export`, as written. */
  readonly reference: string;
  /** In upper case. */
  readonly language?: string;
}

export interface CreateFunction extends Create {
  readonly kind: 'create-function';
  readonly temporary: boolean;
  readonly system: boolean;
  readonly body: FunctionBody;
}

export interface CreateNamespace extends Create {
  readonly kind: 'create-catalog' | 'create-database';
  readonly options: readonly Option[];
}

interface Change extends Node {
  readonly object: ObjectKind;
  readonly name: Identifier;
  readonly temporary: boolean;
  readonly system: boolean;
  readonly ifExists: boolean;
}

export interface Drop extends Change {
  readonly kind: 'drop';
  readonly cascade: boolean;
}

export interface Alter extends Change {
  readonly kind: 'alter';
  readonly action: AlterAction;
}

interface ColumnPosition {
  readonly column: string;
  /** Absent for FIRST. */
  readonly after?: Name;
}

export type AlterAction =
  | { readonly kind: 'rename'; readonly to: Identifier }
  | { readonly kind: 'set'; readonly options: readonly Option[] }
  | { readonly kind: 'reset'; readonly keys: readonly string[] }
  | { readonly kind: 'comment'; readonly comment: string }
  | { readonly kind: 'query'; readonly query: Query }
  | { readonly kind: 'body'; readonly body: FunctionBody }
  | ({ readonly kind: 'add' | 'modify'; readonly positions: readonly ColumnPosition[] } & TableElements)
  | { readonly kind: 'distribute'; readonly distribution: Distribution }
  | { readonly kind: 'rename-column'; readonly column: Name; readonly to: Name }
  | { readonly kind: 'drop-columns'; readonly columns: readonly Name[] }
  | { readonly kind: 'drop-primary-key'; readonly constraint?: Name }
  | { readonly kind: 'drop-watermark' | 'drop-distribution' };

export interface Use extends Node {
  readonly kind: 'use';
  readonly object: 'catalog' | 'database';
  readonly name: Identifier;
}

/** With no option, SET lists the settings; with no key, RESET resets them all. */
type Setting = Node &
  ({ readonly kind: 'set'; readonly option?: Option } | { readonly kind: 'reset'; readonly key?: string });

export interface Show extends Node {
  readonly kind: 'show';
  readonly what:
    | ('CATALOGS' | 'CURRENT CATALOG' | 'DATABASES' | 'CURRENT DATABASE')
    | ('TABLES' | 'VIEWS' | 'COLUMNS' | 'FUNCTIONS' | 'USER FUNCTIONS' | 'JOBS');
  /** FROM or IN. Always present for COLUMNS. */
  readonly from?: Identifier;
  readonly like?: { readonly pattern: string; readonly negated: boolean; readonly ignoreCase: boolean };
}

export interface ShowCreate extends Node {
  readonly kind: 'show-create';
  readonly object: 'catalog' | 'table' | 'view';
  readonly name: Identifier;
}

/** A view is described as a 'table', and a job's id is its name. */
export interface Describe extends Node {
  readonly kind: 'describe';
  readonly object: 'catalog' | 'database' | 'table' | 'function' | 'job';
  readonly name: Identifier;
  readonly extended: boolean;
}

export type ExplainDetail = 'ESTIMATED_COST' | 'CHANGELOG_MODE' | 'PLAN_ADVICE' | 'JSON_EXECUTION_PLAN';

export interface Explain extends Node {
  readonly kind: 'explain';
  readonly details: readonly ExplainDetail[];
  readonly statement: QueryStatement | Insert | StatementSet | CreateTable;
}

interface StopJob extends Node {
  readonly kind: 'stop-job';
  readonly id: string;
  readonly savepoint: boolean;
  readonly drain: boolean;
}
