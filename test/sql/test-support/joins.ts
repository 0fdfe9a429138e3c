// A plain model of joins, inputs for it, and queries that a test feeds by hand.

import fc from 'fast-check';
import { onTestFinished } from 'vitest';
import { testStream } from '../../../packages/testing/src/index.ts';
import { sorted } from '../../test-support/jobs.ts';
import type { Interruption } from '../../test-support/recovery.ts';
import { type Change, compile, inMemory, type QueryOptions } from './sql.ts';

export type Cell = number | null;
export type Cells = readonly Cell[];
export type JoinType = 'INNER' | 'LEFT' | 'RIGHT' | 'FULL' | 'SEMI' | 'ANTI';

export const OUTER_TYPES = ['INNER', 'LEFT', 'RIGHT', 'FULL'] as const;
export const ALL_TYPES = [...OUTER_TYPES, 'SEMI', 'ANTI'] as const;

/** Selects `columns` of the tables `l` and `r`, which may be subqueries. */
export function joinQuery(type: JoinType, columns: readonly string[], on: string, l = 'l', r = 'r'): string {
  const of = (table: string) => columns.map((column) => `${table}.${column}`).join(', ');
  if (type === 'SEMI' || type === 'ANTI')
    return `SELECT ${of('l')} FROM ${l} WHERE ${type === 'ANTI' ? 'NOT' : ''} EXISTS (SELECT 1 FROM ${r} WHERE ${on})`;
  return `SELECT ${of('l')}, ${of('r')} FROM ${l} ${type} JOIN ${r} ON ${on}`;
}

/** Each row gives its first `width` cells. */
export function joinOf(
  type: JoinType,
  width: number,
  lefts: readonly Cells[],
  rights: readonly Cells[],
  matches: (l: Cells, r: Cells) => boolean,
): Cell[][] {
  const shown = (...rows: Cells[]) => rows.flatMap((row) => Array.from({ length: width }, (_, i) => row[i] ?? null));
  const isPaired = (l: Cells) => rights.some((r) => matches(l, r));
  if (type === 'SEMI' || type === 'ANTI')
    return sorted(lefts.filter((l) => isPaired(l) === (type === 'SEMI')).map((l) => shown(l)));
  const lonelyLefts = type === 'LEFT' || type === 'FULL' ? lefts.filter((l) => !isPaired(l)) : [];
  const lonelyRights =
    type === 'RIGHT' || type === 'FULL' ? rights.filter((r) => !lefts.some((l) => matches(l, r))) : [];
  return sorted([
    ...lefts.flatMap((l) => rights.filter((r) => matches(l, r)).map((r) => shown(l, r))),
    ...lonelyLefts.map((l) => shown(l, [])),
    ...lonelyRights.map((r) => shown([], r)),
  ]);
}

export const equal = (a: Cell, b: Cell) => a !== null && a === b;
export const below = (a: Cell, b: Cell) => a !== null && b !== null && a < b;

export const cell = (max: number) => fc.option(fc.nat(max), { freq: 5 });

/** A table that is only added to, or a changelog, with the rows that are there in the end. */
export function tableOf(row: fc.Arbitrary<Cells>, maxLength: number) {
  const step = fc.tuple(fc.constantFrom('add', 'add', 'add', 'update', 'delete'), row, fc.nat());
  return fc.tuple(fc.boolean(), fc.array(step, { maxLength, size: 'max' })).map(([isUpdating, steps]) => {
    const final: Cells[] = [];
    const changes: Change[] = [];
    for (const [action, row, pick] of steps) {
      const [old] = isUpdating && action !== 'add' ? final.splice(pick % final.length, 1) : [];
      if (old) changes.push([action === 'update' ? '-U' : '-D', ...old]);
      if (old && action === 'delete') continue;
      changes.push([old ? '+U' : '+I', ...row]);
      final.push(row);
    }
    return { final, input: isUpdating ? { changes } : { rows: final } };
  });
}

export const arrivalOrder = fc.array(fc.constantFrom('l', 'r'), { maxLength: 30, size: 'max' });

const restart = fc.record({
  crashes: fc.boolean(),
  options: fc.record({ parallelism: fc.integer({ min: 1, max: 3 }), stateBackend: fc.constantFrom('heap', 'disk') }),
});

export const interruptions = fc
  .array(fc.oneof({ arbitrary: fc.constantFrom('none', 'none', 'checkpoint'), weight: 5 }, restart), {
    minLength: 30,
    maxLength: 30,
  })
  .map((all) => (index: number) => (all[index] ?? 'none') as Interruption);

/** Each table is an input of its own, and the clock stands still until the test moves it. */
export async function stepped(sql: string, { tables = {}, parallelism, ...options }: QueryOptions) {
  const names = Object.keys(tables);
  const t = await testStream(
    (...streams: never[]) => {
      const fed = names.map((name, i) => {
        const table = { isUnbounded: true, ...tables[name] };
        return [name, { connector: inMemory(table, { stream: streams[i] }), ...table }] as const;
      });
      return compile(sql, { ...options, tables: Object.fromEntries(fed) }).build(streams[0], undefined as never);
    },
    { inputs: names.map(() => ({ timestamps: false })), parallelism },
  );
  onTestFinished(t.close);
  const input = (table: string) => t.inputs[names.indexOf(table)];
  return {
    t,
    end: (table: string) => input(table).end(),
    /** Gives the changes that these cause. */
    async send(table: string, ...changes: Change[]) {
      await input(table).pushAll(changes.map((change) => ({ table, change })) as never[]);
      return t.output.take();
    },
  };
}
