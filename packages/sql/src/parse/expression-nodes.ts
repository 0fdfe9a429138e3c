import type { Span } from '../sql-error.ts';
import type { Query } from './query-nodes.ts';

export interface Node {
  readonly at: Span;
}

/** A name in the case it was written in, without its back-quotes. */
export interface Name extends Node {
  readonly text: string;
}

/** `a.b.c`: a column, a field of one, or an object of the catalog. Which part is what is for the validator to say. */
export interface Identifier extends Node {
  readonly kind: 'identifier';
  readonly parts: readonly string[];
}

/** Parentheses leave no node, but the span of what they enclose includes them. */
export type Expression =
  Literal | Identifier | Star | Call | SymbolNode | Cast | FieldAccess | Subquery | TableArgument | Descriptor;

export type Literal = Node & { readonly kind: 'literal' } & (
    | { readonly type: 'null' }
    /** UNKNOWN is a boolean whose value is null. */
    | { readonly type: 'boolean'; readonly value: boolean | null }
    /** As written: `1`, `1.50`, `.5`, `1e-3`. A minus sign directly before a number is part of it. */
    | { readonly type: 'number'; readonly value: string }
    /** With quotes and escapes resolved. */
    | { readonly type: 'string'; readonly value: string }
    | { readonly type: 'binary'; readonly value: Uint8Array }
    /** The text in the quotes, unchecked. */
    | { readonly type: 'date' | 'time' | 'timestamp' | 'timestamp_ltz'; readonly value: string }
    /** The text in the quotes, unchecked. `INTERVAL -'1' DAY` is NEGATE of one; `INTERVAL 5 SECOND` has '5'. */
    | { readonly type: 'interval'; readonly value: string; readonly qualifier: IntervalQualifier }
  );

export type IntervalUnit = 'YEAR' | 'QUARTER' | 'MONTH' | 'WEEK' | 'DAY' | 'HOUR' | 'MINUTE' | 'SECOND' | 'MILLISECOND';

/** `DAY(3) TO SECOND(6)`. Plurals are made singular. */
export interface IntervalQualifier {
  readonly from: IntervalUnit;
  readonly to?: IntervalUnit;
  readonly precision?: number;
  readonly fractionalPrecision?: number;
}

/** `*` or `t.*`, in a select list or as an argument: COUNT(*) has one as its only argument. */
export interface Star extends Node {
  readonly kind: 'star';
  readonly qualifier: readonly string[];
}

/** A keyword passed to a call, in upper case. */
export interface SymbolNode extends Node {
  readonly kind: 'symbol';
  readonly name: string;
}

/**
 * A function, an operator or a special syntax. Below, `:x` is a symbol and `?` marks what may be absent.
 *
 * - `+ - * / % || = <> < <= > >=` (a, b), with `!=` as `<>`; `NEGATE` (a); a unary plus is dropped
 * - `AND`, `OR` (a, b, …); `NOT` (a). Each negated form (NOT IN, NOT LIKE, IS NOT TRUE…) is NOT of the plain one
 * - `IS NULL` (a), also for IS UNKNOWN; `IS TRUE`, `IS FALSE` (a); `IS DISTINCT FROM` (a, b)
 * - `LIKE`, `SIMILAR TO` (a, pattern, escape?); `BETWEEN`, `BETWEEN SYMMETRIC` (a, low, high); `IN` (a, item, …)
 * - `OVERLAPS` (start1, end1, start2, end2), where an end may be an interval
 * - `CASE` (when, then, …, else), always with an else; `CASE x WHEN a, b` becomes `x = a OR x = b`
 * - `ITEM` (a, index); `ROW` (a, …), also for `(a, b)`; `ARRAY` (a, …); `MAP` (key, value, …)
 * - `SUBSTRING` (text, from, length?); `POSITION` (needle, text, from?); `OVERLAY` (text, placing, from, length?)
 * - `TRIM` (:BOTH | :LEADING | :TRAILING, characters, text), always all three
 * - `EXTRACT` (:unit, a); `FLOOR`, `CEIL` (a, :unit?), also for CEILING; `TIMESTAMPADD`, `TIMESTAMPDIFF` (:unit, a, b).
 *   Units: MILLENNIUM CENTURY DECADE YEAR ISOYEAR QUARTER MONTH WEEK DAY DOY DOW ISODOW HOUR MINUTE SECOND MILLISECOND
 *   MICROSECOND NANOSECOND EPOCH
 * - `CURRENT_DATE`, `CURRENT_TIME`, `CURRENT_TIMESTAMP`, `LOCALTIME`, `LOCALTIMESTAMP` (), with no parentheses too
 * - `IS JSON` (a, :VALUE | :OBJECT | :ARRAY | :SCALAR). The JSON functions have Flink's defaults filled in:
 * - `JSON_EXISTS` (json, path, on error :TRUE | :FALSE | :UNKNOWN | :ERROR)
 * - `JSON_VALUE` (json, path, on empty :NULL | :ERROR | :DEFAULT, its default or NULL, the same two on error)
 * - `JSON_QUERY` (json, path, wrapper :WITHOUT | :CONDITIONAL | :UNCONDITIONAL, on empty, on error), the last two
 *   being :NULL | :ERROR | :EMPTY ARRAY | :EMPTY OBJECT
 * - `JSON_OBJECT`, `JSON_OBJECTAGG` (on null :NULL | :ABSENT, key, value, …); `JSON_ARRAY`, `JSON_ARRAYAGG` (on null, a, …)
 * - `RUNNING`, `FINAL` (call), in MATCH_RECOGNIZE
 */
export interface Call extends Node {
  readonly kind: 'call';
  /** In upper case. For `catalog.database.f(…)` it is all the parts, joined by dots. */
  readonly name: string;
  /** The name as written, where the call has the ordinary form `name(…)`. */
  readonly written?: Identifier;
  readonly args: readonly Expression[];
  /** Present if any argument is `name => value`: one entry for each of `args`. */
  readonly argumentNames?: readonly (Name | undefined)[];
  readonly distinct?: boolean;
  readonly filter?: Expression;
  readonly nulls?: 'IGNORE' | 'RESPECT';
  readonly withinGroup?: readonly OrderItem[];
  readonly over?: WindowSpec;
  /** Of JSON_VALUE and JSON_QUERY. */
  readonly returning?: TypeNode;
}

export interface Cast extends Node {
  readonly kind: 'cast' | 'try_cast';
  readonly operand: Expression;
  readonly type: TypeNode;
}

/** A field of something other than an identifier: `items[1].price`. */
interface FieldAccess extends Node {
  readonly kind: 'field';
  readonly operand: Expression;
  readonly field: Name;
}

export type Comparison = '=' | '<>' | '<' | '<=' | '>' | '>=';

/** The operand of `(a, b) IN (SELECT …)` is a ROW call. ANY is SOME. */
export type Subquery = Node & { readonly kind: 'subquery'; readonly query: Query } & (
    | { readonly form: 'scalar' | 'exists' }
    | { readonly form: 'in'; readonly operand: Expression }
    | { readonly form: 'some' | 'all'; readonly operand: Expression; readonly comparison: Comparison }
  );

/** `TABLE t [PARTITION BY …] [ORDER BY …]`. A query in parentheses is one too, as an argument of a call in FROM. */
interface TableArgument extends Node {
  readonly kind: 'table-argument';
  readonly query: Query;
  readonly partitionBy: readonly Expression[];
  readonly orderBy: readonly OrderItem[];
}

interface Descriptor extends Node {
  readonly kind: 'descriptor';
  readonly columns: readonly Name[];
}

export interface OrderItem extends Node {
  readonly expression: Expression;
  readonly descending: boolean;
  readonly nulls?: 'FIRST' | 'LAST';
}

/** `OVER w` has only a `base`. */
export interface WindowSpec extends Node {
  readonly base?: Name;
  readonly partitionBy: readonly Expression[];
  readonly orderBy: readonly OrderItem[];
  readonly frame?: Frame;
}

/** With no BETWEEN, `end` is the current row. */
export interface Frame extends Node {
  readonly unit: 'ROWS' | 'RANGE';
  readonly start: FrameBound;
  readonly end: FrameBound;
}

/** PRECEDING or FOLLOWING with no offset is UNBOUNDED. */
export interface FrameBound extends Node {
  readonly side: 'PRECEDING' | 'CURRENT ROW' | 'FOLLOWING';
  readonly offset?: Expression;
}

/** Synonyms are resolved: INTEGER, DEC, NUMERIC, DOUBLE PRECISION, TIMESTAMP WITH LOCAL TIME ZONE, `INT ARRAY`… */
export type TypeName =
  | ('CHAR' | 'VARCHAR' | 'STRING' | 'BINARY' | 'VARBINARY' | 'BYTES' | 'BOOLEAN' | 'NULL' | 'VARIANT')
  | ('TINYINT' | 'SMALLINT' | 'INT' | 'BIGINT' | 'FLOAT' | 'DOUBLE' | 'DECIMAL')
  | ('DATE' | 'TIME' | 'TIMESTAMP' | 'TIMESTAMP_LTZ' | 'INTERVAL' | 'ARRAY' | 'MULTISET' | 'MAP' | 'ROW');

export interface TypeNode extends Node {
  readonly name: TypeName;
  /** Length, or precision and scale, as far as written. Their count is checked, their range is not. */
  readonly parameters: readonly number[];
  readonly nullable: boolean;
  readonly element?: TypeNode;
  readonly key?: TypeNode;
  readonly value?: TypeNode;
  readonly fields?: readonly FieldNode[];
  readonly qualifier?: IntervalQualifier;
}

export interface FieldNode extends Node {
  readonly name: Name;
  readonly type: TypeNode;
  readonly comment?: string;
}
