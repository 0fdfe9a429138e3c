import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Changelog, type Cells } from './changelog.ts';

const KINDS = { '+I': 'INSERT', '-U': 'UPDATE_BEFORE', '+U': 'UPDATE_AFTER', '-D': 'DELETE' } as const;
const change = (op: keyof typeof KINDS, ...fields: Cells) => ({ kind: KINDS[op], fields: [...fields] });
const cellsOf = (changelog: Changelog) => changelog.folded().rows.map(({ cells }) => cells);
const roomy = { rows: 1000, changes: 1000, characters: 100_000 };

test('an updated row keeps its place and its id, also when a page ends within the update', () => {
  const changelog = new Changelog('first');
  changelog.apply([change('+I', 'a', '1'), change('+I', 'b', '1'), change('-U', 'a', '1')]);
  expect(cellsOf(changelog)).toEqual([['b', '1']]);
  changelog.apply([change('+U', 'a', '2')]);
  expect(changelog.folded().rows).toEqual([
    { id: 1, cells: ['a', '2'] },
    { id: 2, cells: ['b', '1'] },
  ]);
});

test('a change takes back one of equal rows, and NULL is no text', () => {
  const changelog = new Changelog('first');
  changelog.apply([null, 'NULL', 'null', 'NULL', ''].map((cell) => change('+I', cell)));
  changelog.apply([change('-D', 'NULL'), change('-D', null)]);
  expect(cellsOf(changelog)).toEqual([['NULL'], ['null'], ['']]);
});

test.each([
  ['first', ['1', '2']],
  ['latest', ['4', '5']],
] as const)('past its limit it keeps the %s rows, and counts the others', (keeps, kept) => {
  const changelog = new Changelog(keeps, { ...roomy, rows: 2, changes: 3 });
  changelog.apply([...'12345'].map((cell) => change('+I', cell)));
  expect(cellsOf(changelog).flat()).toEqual(kept);
  expect(changelog.folded()).toMatchObject({ leftOut: 3, changeCount: 5, changes: [{ id: 3 }, { id: 4 }, { id: 5 }] });
});

test('within any limits, the rows held are rows of the result, and with those left out they are all', () => {
  const row = fc.tuple(fc.constantFrom(null, 'a', 'a,b', 'a long text'), fc.constantFrom(null, 'b', '1'));
  const edits = fc.array(fc.tuple(fc.constantFrom('insert', 'update', 'delete', 'before', 'after'), row, fc.nat()), {
    size: 'medium',
  });
  const tight = fc.record({ rows: fc.nat(6), changes: fc.integer({ min: 1, max: 6 }), characters: fc.nat(60) });
  const size = (rows: readonly { cells: Cells }[]) => rows.flatMap(({ cells }) => cells).join('').length;
  fc.assert(
    fc.property(
      edits,
      fc.constantFrom('first', 'latest'),
      fc.oneof(fc.constant(roomy), tight),
      (all, keeps, limits) => {
        const changelog = new Changelog(keeps, limits);
        const table: Cells[] = [];
        for (const [edit, cells, pick] of all) {
          if (edit !== 'insert' && edit !== 'after' && table.length > 0) {
            const [old] = table.splice(pick % table.length, 1);
            changelog.apply([change(edit === 'delete' ? '-D' : '-U', ...old)]);
          }
          if (edit !== 'delete' && edit !== 'before') {
            table.push(cells);
            changelog.apply([change(edit === 'insert' ? '+I' : '+U', ...cells)]);
          }
        }
        const { rows, leftOut, changes } = changelog.folded();
        const rest = table.map((cells) => JSON.stringify(cells));
        for (const { cells } of rows) {
          expect(rest).toContain(JSON.stringify(cells));
          rest.splice(rest.indexOf(JSON.stringify(cells)), 1);
        }
        expect(leftOut).toBe(rest.length);
        if (limits === roomy) expect(leftOut).toBe(0);
        expect(rows.length).toBeLessThanOrEqual(limits.rows);
        expect(changes.length).toBeLessThanOrEqual(limits.changes);
        expect(Math.max(size(rows), size(changes))).toBeLessThanOrEqual(limits.characters);
      },
    ),
  );
});
