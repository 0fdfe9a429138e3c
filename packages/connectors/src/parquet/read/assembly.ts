// Puts rows together from their columns. Each entry of a column has two levels: its definition says how much of its
// path is there, and its repetition which list it continues. A null or an empty list takes one entry in each column
// below it, so the first of those speaks for all.

import type { SchemaTree } from 'hyparquet';
import { Malformed, Misfit, within } from '../../binary/faults.ts';
import { recordReader } from '../../binary/records.ts';
import type { Field, StructField } from '../columns.ts';
import type { ColumnCursor } from './column-cursor.ts';
import type { Leaf } from './pages.ts';
import { type Assemble, type AssembleRows, leafReader, type Member, rowsReader } from './row-code.ts';
import { valueReader } from './values.ts';

/** The fields of a struct to read, each perhaps with its type. */
export type Choice = ReadonlyMap<string, Field | undefined>;

interface Levels {
  readonly definition: number;
  readonly repetition: number;
}

export class Assembly {
  readonly leaves: Leaf[] = [];
  readonly fill: AssembleRows;
  private readonly limit: number;
  private readonly leafIndexes: ReadonlyMap<SchemaTree, number>;

  /** Throws a `Misfit` if the file lacks a chosen column. */
  constructor(tree: SchemaTree, choice: Choice | undefined, declared: StructField | undefined, limit: number) {
    this.limit = limit;
    this.leafIndexes = new Map(leavesOf(tree).map((leaf, index) => [leaf, index]));
    this.fill = rowsReader(this.members(tree, { definition: 0, repetition: 0 }, choice), declared);
  }

  private field(node: SchemaTree, outer: Levels, wanted: Field | undefined): Assemble {
    const { repetition_type: kind } = node.element;
    if (kind === 'REPEATED') return this.list(outer, (inner) => this.value(node, inner, itemOf(wanted)));
    if (kind !== 'OPTIONAL') return this.value(node, outer, wanted);
    const definition = outer.definition + 1;
    const first = this.leaves.length;
    const read = this.value(node, { ...outer, definition }, wanted);
    if (node.children.length === 0) return read;
    const end = this.leaves.length;
    return (cursors) => (cursors[first].definition() < definition ? pass(cursors, first, end) : read(cursors));
  }

  private list(outer: Levels, itemAt: (inner: Levels) => Assemble): (cursors: readonly ColumnCursor[]) => unknown[] {
    const [definition, repetition] = [outer.definition + 1, outer.repetition + 1];
    const first = this.leaves.length;
    const read = itemAt({ definition, repetition });
    const [end, limit] = [this.leaves.length, this.limit];
    return (cursors) => {
      const cursor = cursors[first];
      if (cursor.definition() < definition) return pass(cursors, first, end) ?? [];
      const items = [read(cursors)];
      while (cursor.repetition() === repetition) {
        if (items.push(read(cursors)) > limit) throw cursor.fault(`a list has more than the limit of ${limit} items`);
      }
      return items;
    };
  }

  private value(node: SchemaTree, levels: Levels, wanted: Field | undefined): Assemble {
    const { element, children } = node;
    if (children.length === 0) return this.leaf(node, levels, wanted);
    const annotation = element.logical_type?.type ?? element.converted_type;
    const [repeated] = children;
    if (children.length === 1 && repeated.element.repetition_type === 'REPEATED') {
      const [first, second] = repeated.children;
      if (annotation?.startsWith('MAP') && repeated.children.length === 2) {
        const entries = this.list(levels, (inner) => {
          const key = this.field(first, inner, wanted?.kind === 'map' ? wanted.key : undefined);
          const item = this.field(second, inner, itemOf(wanted));
          return (cursors) => [key(cursors), item(cursors)];
        });
        return (cursors) => new Map(entries(cursors) as [unknown, unknown][]);
      }
      if (annotation === 'LIST' && isItem(repeated, element.name)) return this.field(repeated, levels, wanted);
      if (annotation === 'LIST') return this.list(levels, (inner) => this.field(first, inner, itemOf(wanted)));
    }
    const members = this.members(node, levels, wanted?.kind === 'struct' ? wanted.fields : undefined);
    return recordReader(
      members.map(({ name }) => name),
      members.map(({ read }, place) => ({ place, read })),
    );
  }

  private members(node: SchemaTree, levels: Levels, choice: Choice | undefined): Member[] {
    const children = new Map(node.children.map((child) => [child.element.name, child]));
    const names = choice ? [...choice.keys()] : [...children.keys()];
    if (children.size < node.children.length) throw new Malformed('it has two columns of one name');
    return names.map((name) => {
      const [child, wanted] = [children.get(name), choice?.get(name)];
      if (child) {
        const read = this.field(child, levels, wanted);
        const isLeaf = child.children.length === 0 && child.element.repetition_type !== 'REPEATED';
        return { name, read, leaf: isLeaf ? this.leaves.at(-1) : undefined };
      }
      // If none is there, the file is hardly the one that was meant.
      if (wanted?.isOptional && names.some((other) => children.has(other))) return { name, read: () => null };
      throw within(
        [...node.path, name].join('.'),
        new Misfit(`is not in the file, which has ${[...children.keys()].join(', ')}`),
      );
    });
  }

  private leaf(node: SchemaTree, { definition, repetition }: Levels, wanted: Field | undefined): Assemble {
    const leaf = {
      index: this.leafIndexes.get(node)!,
      place: this.leaves.length,
      name: node.path.join('.'),
      element: node.element,
      maxDefinition: definition,
      maxRepetition: repetition,
      read: valueReader(node.element, wanted?.kind === 'string', this.limit),
    };
    this.leaves.push(leaf);
    return leafReader(leaf);
  }
}

/** Older writers repeat the item itself, with no group around it. */
export function isItem({ element: { name }, children }: SchemaTree, list: string): boolean {
  const isWrapper = children.length === 1 && children[0].element.repetition_type !== 'REPEATED';
  return !isWrapper || name === 'array' || name === `${list}_tuple`;
}

function pass(cursors: readonly ColumnCursor[], first: number, end: number): null {
  for (let place = first; place < end; place++) {
    cursors[place].definition();
    cursors[place].at++;
  }
  return null;
}

function itemOf(wanted: Field | undefined): Field | undefined {
  return wanted && 'item' in wanted ? wanted.item : undefined;
}

function leavesOf({ children }: SchemaTree): SchemaTree[] {
  return children.flatMap((child) => (child.children.length > 0 ? leavesOf(child) : child));
}
