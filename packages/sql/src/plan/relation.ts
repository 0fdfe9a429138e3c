// A query's plan: a tree of plain data. The validator builds it, the optimiser rewrites it, and checkpoints keep it.
//
// A node names its inputs' columns only by `Column` expressions, and its own new ones by `Field`s. It emits exactly
// its `fields`, which are any of those two sorts, in any order. So columns are pruned without knowing the node.

import type { Span } from '../sql-error.ts';
import type { TableDefinition } from '../tables/definition.ts';
import type { AggregateRelation } from './aggregates.ts';
import type { BatchMethod } from './batch.ts';
import { allOf, type Column, columnOf, type Expression, type Field, type Literal } from './expression.ts';
import type { JoinRelation } from './joins.ts';
import type { Match } from './match.ts';
import type { OrderRelation } from './orders.ts';

export interface Node<Inputs extends readonly Relation[] = readonly [Relation]> {
  readonly inputs: Inputs;
  readonly fields: readonly Field[];
  /** Where the script asks for it, for errors. */
  readonly at?: Span;
  readonly method?: BatchMethod;
}

/** Its fields are physical and metadata columns of the table, by name. */
export interface Scan extends Node<readonly []> {
  readonly kind: 'scan';
  readonly table: TableDefinition;
  /** Rows for which it is not true may be left out early. A filter follows all the same. */
  readonly filter?: Expression;
  /** What the connector says of the table. */
  readonly isBounded: boolean;
  readonly isUpdating: boolean;
}

/** Makes `time` the event time of its input's rows. */
export interface Watermark extends Node {
  readonly kind: 'watermark';
  readonly time: Column;
  readonly watermark: Expression;
  /** Of the table, for its `scan.watermark.*`. */
  readonly options: TableDefinition['options'];
}

/** Makes a complete changelog of rows that each replace or delete the one with their key. */
export interface Normalise extends Node {
  readonly kind: 'normalise';
  readonly key: readonly Column[];
}

/** The rows that are left of a changelog that ends. */
export interface FinalRows extends Node {
  readonly kind: 'finalRows';
}

export interface Values extends Node<readonly []> {
  readonly kind: 'values';
  /** An expression for each field. */
  readonly rows: readonly (readonly Expression[])[];
}

export interface Project extends Node {
  readonly kind: 'project';
  /** One for each field. A field may have the id of the column that it passes on. */
  readonly expressions: readonly Expression[];
}

export interface Filter extends Node {
  readonly kind: 'filter';
  readonly condition: Expression;
}

/** Several rows for each, as grouping sets need. */
export interface Expand extends Node {
  readonly kind: 'expand';
  /** An expression for each field. */
  readonly rows: readonly (readonly Expression[])[];
}

/** UNION ALL. The fields of each input go with its own by position. */
export interface Union extends Node<readonly Relation[]> {
  readonly kind: 'union';
}

/** It has no fields. Its input's go by position with the table's columns that can be written, and have their types. */
export interface Sink extends Node {
  readonly kind: 'sink';
  readonly table: TableDefinition;
  readonly overwrite: boolean;
  /** For one that overwrites: the values that PARTITION gives, by the names of their columns. */
  readonly partition?: readonly { readonly name: string; readonly value: Literal }[];
  /** True if it passes event time on, so that watermarks are needed. */
  readonly usesTime?: boolean;
}

export type Relation =
  | (Scan | Watermark | Normalise | FinalRows | Values | Project | Filter | Expand | Union | Sink)
  | (AggregateRelation | JoinRelation | OrderRelation | Match);

export type RelationOf<Kind extends Relation['kind']> = Extract<Relation, { readonly kind: Kind }>;

export function withInputs<R extends Relation>(node: R, inputs: readonly Relation[]): R {
  return inputs.every((input, i) => input === node.inputs[i]) ? node : { ...node, inputs };
}

export function filtered(input: Relation, conditions: readonly Expression[]): Relation {
  if (conditions.length === 0) return input;
  return { kind: 'filter', inputs: [input], fields: input.fields, condition: allOf(conditions) };
}

export function finalRowsOf(input: Relation): FinalRows {
  return { kind: 'finalRows', inputs: [input], fields: input.fields };
}

/** Each field is a column of the input, unless `definitions` has an expression for it. */
export function projected(
  input: Relation,
  fields: readonly Field[],
  definitions?: ReadonlyMap<Field['id'], Expression>,
): Project {
  const expressions = fields.map((field) => definitions?.get(field.id) ?? columnOf(field));
  return { kind: 'project', inputs: [input], fields, expressions };
}

/** Rewrites the inputs of each node before the node. */
export function rewriteUp(node: Relation, rewrite: (node: Relation) => Relation): Relation {
  return rewrite(
    withInputs(
      node,
      node.inputs.map((input) => rewriteUp(input, rewrite)),
    ),
  );
}

export function nodesOf(node: Relation): Relation[] {
  const nodes: Relation[] = [];
  const visit = (each: Relation): void => {
    each.inputs.forEach(visit);
    nodes.push(each);
  };
  visit(node);
  return nodes;
}
