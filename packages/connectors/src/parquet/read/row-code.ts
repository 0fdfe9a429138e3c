// Generates the code that takes values from their pages, so that V8 learns the types of each column apart.

import { copyValue, Generator, Unreadable } from '@millrace/core';
import { messageOf } from '../../binary/faults.ts';
import { objectCode } from '../../formats/object-code.ts';
import type { StructField } from '../columns.ts';
import type { ColumnCursor } from './column-cursor.ts';
import { conformCode } from './conform.ts';
import type { Leaf } from './pages.ts';
import { alwaysGives } from './values.ts';

/** V8 does not optimise a function that is too long, so further columns are read by a call each. */
const MAX_INLINE_COLUMNS = 24;

/**
 * Rows are read in runs. V8 optimises a function anew only after many calls, so one that is called once for each batch
 * may stay in the slower code that it made for entering a running loop.
 */
const RUN_ROWS = 256;

/** It takes a cursor for each of the assembly's leaves. */
export type Assemble = (cursors: readonly ColumnCursor[]) => unknown;

/**
 * Fills `rows`, whose values must lie in one page for each column that is no list or struct. After a fault, it is cut
 * to the rows before that.
 */
export type AssembleRows = (cursors: readonly ColumnCursor[], rows: unknown[]) => void;

export interface Member {
  readonly name: string;
  readonly read: Assemble;
  /** If it is one value, not a list or a struct. */
  readonly leaf?: Leaf;
}

/** Statements for a loop over `count` entries of a page, which keeps the cursor's state in variables. */
interface Loop {
  readonly before: string;
  /** Declares the value of entry `i`. */
  readonly each: string;
  readonly after: string;
}

export function leafReader(leaf: Leaf): Assemble {
  const generator = new Generator();
  const { before, each, after } = leafLoop(generator, leaf, 'value');
  return generator.compile(`return function readColumn(cursors) {
    const i = 0, count = 1;
    ${before} ${each} ${after}
    return value;
  }`);
}

/** A row that does not have the declared types is an `Unreadable`. */
export function rowsReader(members: readonly Member[], declared: StructField | undefined): AssembleRows {
  const generator = new Generator();
  const values = members.map(() => generator.variable());
  const loops = members.map(({ read, leaf }, at) =>
    leaf && at < MAX_INLINE_COLUMNS
      ? leafLoop(generator, leaf, values[at])
      : { before: '', each: `const ${values[at]} = ${generator.bind(read)}(cursors);`, after: '' },
  );
  const all = (part: keyof Loop): string => loops.map((loop) => loop[part]).join('\n');
  const names = members.map(({ name }) => name);
  const sure = members.filter(({ name, leaf }) => leaf && alwaysGives(leaf.element, declared?.fields.get(name)?.kind));
  const conform = declared ? conformCode(generator, declared, new Set(sure.map(({ name }) => name))) : '';
  return generator.compile(`function readRun(cursors, rows, first, count) {
    let i = 0;
    try {
      ${all('before')}
      for (; i < count; i++) {
        ${all('each')}
        const row = ${objectCode(generator, names, values)};
        try { ${conform} } catch (error) { rows[first + i] = ${generator.bind(unreadable)}(row, error); continue; }
        rows[first + i] = row;
      }
      ${all('after')}
    } catch (error) {
      rows.length = first + i;
      throw error;
    }
  }
  return function readRows(cursors, rows) {
    for (let first = 0; first < rows.length; first += ${RUN_ROWS}) readRun(cursors, rows, first, Math.min(${RUN_ROWS}, rows.length - first));
  }`);
}

function leafLoop(generator: Generator, { place, maxDefinition, read }: Leaf, value: string): Loop {
  const [cursor, levels, at, indexes, dictionary, isShared, taken] = Array.from({ length: 7 }, () =>
    generator.variable(),
  );
  return {
    before: `const ${cursor} = cursors[${place}];
      if (${cursor}.at === ${cursor}.count) ${cursor}.requirePage();
      if (count > 1) ${cursor}.lookAhead(count);
      const { at: ${at}, indexes: ${indexes}, dictionary: ${dictionary}, hasObjects: ${isShared} } = ${cursor};
      const ${levels} = ${cursor}.hasNulls ? ${cursor}.definitions : undefined;
      let ${taken} = ${cursor}.taken;`,
    each: `let ${value} = null;
      if (${levels} === undefined || ${levels}[${at} + i] === ${maxDefinition}) {
        if (${indexes} === undefined) {
          try { ${value} = ${generator.bind(read)}(${cursor}.plain); } catch (error) { throw ${cursor}.fault(error); }
        } else {
          ${value} = ${dictionary}[${indexes}[${taken}++]];
          if (${isShared} === true) ${value} = ${generator.bind(unshared)}(${value});
        }
      }`,
    after: `${cursor}.at = ${at} + count; ${cursor}.taken = ${taken};`,
  };
}

/** A function may change its record, so no two share a value of the dictionary. */
function unshared(value: unknown): unknown {
  return value instanceof Date ? new Date(value.getTime()) : copyValue(value);
}

function unreadable(row: unknown, error: unknown): Unreadable {
  return new Unreadable(`does not fit the columns: ${messageOf(error)}`, row);
}
