import type { Call, Expression, Identifier, Name, Node, OrderItem, WindowSpec } from './expression-nodes.ts';

/** `TABLE t` is `SELECT * FROM t`. */
export type Query = Select | Values | SetOperation | With | Ordered;

export interface Select extends Node {
  readonly kind: 'select';
  readonly hints: readonly Hint[];
  readonly distinct: boolean;
  readonly items: readonly SelectItem[];
  readonly from?: Relation;
  readonly where?: Expression;
  /** Absent with no GROUP BY. */
  readonly groupBy?: readonly GroupItem[];
  readonly having?: Expression;
  readonly windows: readonly NamedWindow[];
  readonly qualify?: Expression;
}

export interface SelectItem extends Node {
  readonly expression: Expression;
  readonly alias?: Name;
}

export type GroupItem = Expression | Grouping;

/** A `group-list` is `(a, b)` or `()`. ROLLUP and CUBE hold expressions and lists; GROUPING SETS holds any item. */
interface Grouping extends Node {
  readonly kind: 'group-list' | 'rollup' | 'cube' | 'grouping-sets';
  readonly items: readonly GroupItem[];
}

export interface NamedWindow extends Node {
  readonly name: Name;
  readonly window: WindowSpec;
}

/** `NAME`, `NAME(a, b)` with `args`, or `NAME('key' = 'value')` with `options`. The name is in upper case. */
export interface Hint extends Node {
  readonly name: string;
  readonly args: readonly Name[];
  readonly options: readonly Option[];
}

/** `'key' = 'value'`, in the order written; a key may repeat. */
export interface Option extends Node {
  readonly key: string;
  readonly value: string;
}

export interface Values extends Node {
  readonly kind: 'values';
  readonly rows: readonly (Node & { readonly values: readonly Expression[] })[];
}

/** A chain of one operator is one node with two or more inputs, to be folded from the left. */
export interface SetOperation extends Node {
  readonly kind: 'set-operation';
  readonly operator: 'UNION' | 'INTERSECT' | 'EXCEPT';
  readonly all: boolean;
  readonly inputs: readonly Query[];
}

export interface With extends Node {
  readonly kind: 'with';
  readonly tables: readonly CommonTable[];
  readonly body: Query;
}

export interface CommonTable extends Node {
  readonly name: Name;
  readonly columns?: readonly Name[];
  readonly query: Query;
}

/** ORDER BY, LIMIT (or FETCH) and OFFSET: at least one is present. Over a `select`, the order also sees its FROM. */
export interface Ordered extends Node {
  readonly kind: 'ordered';
  readonly query: Query;
  readonly orderBy: readonly OrderItem[];
  readonly limit?: number;
  readonly offset?: number;
}

export type Relation = TableName | FileName | Derived | TableFunction | Unnest | MatchRecognize | Join;

export interface Alias extends Node {
  readonly name: Name;
  readonly columns?: readonly Name[];
}

interface Aliased extends Node {
  readonly alias?: Alias;
}

export interface TableName extends Aliased {
  readonly kind: 'table';
  readonly name: Identifier;
  readonly hints: readonly Hint[];
  /** FOR SYSTEM_TIME AS OF. */
  readonly asOf?: Expression;
}

/** `FROM 'events.csv'`. */
export interface FileName extends Aliased {
  readonly kind: 'file';
  readonly path: string;
  readonly hints: readonly Hint[];
}

export interface Derived extends Aliased {
  readonly kind: 'derived';
  readonly query: Query;
  readonly lateral: boolean;
  readonly asOf?: Expression;
}

/** `[LATERAL] TABLE(f(…))` or `[LATERAL] f(…)`, window functions included. */
export interface TableFunction extends Aliased {
  readonly kind: 'table-function';
  readonly call: Call;
  readonly lateral: boolean;
}

export interface Unnest extends Aliased {
  readonly kind: 'unnest';
  readonly args: readonly Expression[];
  readonly withOrdinality: boolean;
}

/** A comma is a CROSS join, as is CROSS APPLY; OUTER APPLY is a LEFT join on TRUE. Joins nest to the left. */
export interface Join extends Node {
  readonly kind: 'join';
  readonly type: 'INNER' | 'LEFT' | 'RIGHT' | 'FULL' | 'CROSS';
  readonly left: Relation;
  readonly right: Relation;
  readonly natural: boolean;
  readonly on?: Expression;
  readonly using?: readonly Name[];
}

export interface MatchRecognize extends Aliased {
  readonly kind: 'match-recognize';
  readonly input: Relation;
  readonly partitionBy: readonly Expression[];
  readonly orderBy: readonly OrderItem[];
  readonly measures: readonly NamedExpression[];
  readonly allRows: boolean;
  /** Absent if not written. `SKIP TO A` is TO LAST. */
  readonly skip?: AfterMatch;
  readonly pattern: RowPattern;
  readonly within?: Expression;
  readonly subsets: readonly (Node & { readonly name: Name; readonly variables: readonly Name[] })[];
  readonly define: readonly NamedExpression[];
}

export interface NamedExpression extends Node {
  readonly name: Name;
  readonly expression: Expression;
}

export type AfterMatch = Node &
  ({ readonly to: 'PAST LAST ROW' | 'NEXT ROW' } | { readonly to: 'FIRST' | 'LAST'; readonly variable: Name });

export type RowPattern = Node &
  (
    | { readonly kind: 'variable'; readonly name: string }
    /** Each has two or more parts, but for `permute`. */
    | { readonly kind: 'sequence' | 'alternation' | 'permute'; readonly parts: readonly RowPattern[] }
    /** `max` is Infinity where there is no bound. */
    | {
        readonly kind: 'repeat';
        readonly pattern: RowPattern;
        readonly min: number;
        readonly max: number;
        readonly reluctant: boolean;
      }
    /** `{- A -}`. */
    | { readonly kind: 'exclude'; readonly pattern: RowPattern }
    /** `^` and `$`. */
    | { readonly kind: 'start' | 'end' }
  );
