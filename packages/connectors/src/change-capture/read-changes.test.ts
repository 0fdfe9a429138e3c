import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Capture, LogEntry, LoggedChange, TableChange } from './capture.ts';
import type { Progress } from './progress.ts';
import { readChanges } from './read-changes.ts';

type Row = { id: number; version: number };
type Rows = Map<number, Row>;

/** It fails on a gap or an overlap, since every write makes a new version. */
function apply(rows: Rows, change: TableChange) {
  if (change.kind === 'overtaken') return;
  if (change.kind === 'truncate') return rows.clear();
  const [before, after] = [change.before, change.after] as (Row | undefined)[];
  if (before) expect(rows.get(before.id)).toEqual(before);
  if (before) rows.delete(before.id);
  if (after) expect(rows.has(after.id)).toBe(false);
  if (after) rows.set(after.id, after);
}

/** As in PostgreSQL, a transaction may be in the log before it shows in snapshots, and ids wrap around. */
class Database {
  rows: Rows = new Map();
  private readonly log: { changes: LoggedChange[]; id: number }[] = [];
  private readonly first: Rows;
  private hidden = new Set<number>();
  private locked = new Set<number>();
  private version = 0;

  constructor(ids: number[]) {
    for (const id of ids) this.rows.set(id, { id, version: 0 });
    this.first = new Map(this.rows);
  }

  private idAt = (index: number) => (2 ** 32 - 5 + index) >>> 0;

  write(moves: (readonly [number, number | null] | 'truncate')[], isHidden: boolean) {
    const ids = moves.flatMap((move) => (move === 'truncate' ? [] : [move[0], move[1] ?? move[0]]));
    const truncates = moves.includes('truncate');
    if (truncates || ids.some((id) => this.locked.has(id))) [this.hidden, this.locked] = [new Set(), new Set()];
    const transaction = { offset: BigInt(this.log.length), id: this.idAt(this.log.length), committedAt: 0 };
    const changes: LoggedChange[] = [];
    for (const move of moves) {
      let change: LoggedChange = { kind: 'truncate', transaction };
      if (move !== 'truncate') {
        const [from, to] = move;
        const after = to === null ? undefined : { id: to, version: ++this.version };
        if ((to !== null && to !== from && this.rows.has(to)) || (!after && !this.rows.has(from))) continue;
        change = { kind: 'row', before: this.rows.get(from), after, transaction };
      }
      apply(this.rows, change);
      changes.push(change);
    }
    this.log.push({ changes, id: transaction.id });
    if (!isHidden || truncates) return;
    this.hidden.add(transaction.id);
    for (const id of ids) this.locked.add(id);
  }

  /** Its log ends when all has been read. */
  capture(from: bigint, entriesAtOnce: number): Capture {
    const { log } = this;
    return {
      keyOf: (row) => [row.id],
      areInOrder: async (pairs) => pairs.map(([[a], [b]]) => (a as number) <= (b as number)),
      openSnapshot: async () => {
        const seen = new Map(this.first);
        for (const { id, changes } of log) if (!this.hidden.has(id)) changes.forEach((change) => apply(seen, change));
        const rows = [...seen.values()].sort((a, b) => a.id - b.id);
        return {
          view: { horizon: BigInt(log.length), unfinished: { ids: [...this.hidden], andFrom: this.idAt(log.length) } },
          rowsAfter: async (key, limit) => rows.filter(({ id }) => !key || id > (key[0] as number)).slice(0, limit),
          close() {},
        };
      },
      async *readLog() {
        const pending: LogEntry[] = [{ kind: 'position', position: { offset: from } }];
        for (let at = Number(from); at < log.length || pending.length > 0;) {
          while (at < log.length && pending.length < entriesAtOnce)
            pending.push(...log[at].changes, { kind: 'position', position: { offset: BigInt(++at) } });
          yield pending.splice(0, entriesAtOnce);
        }
      },
    };
  }
}

const passes = ({ version }: Row) => version % 2 === 0;
const id = fc.nat(11);
const move = fc.oneof(
  id.map((same) => [same, same] as const),
  fc.tuple(id, fc.option(id, { freq: 2 })),
);
const happenings = (moves: fc.Arbitrary<Parameters<Database['write']>[0][0]>) =>
  fc.array(
    fc.oneof(
      fc.constantFrom('read', 'read', 'checkpoint', 'crash'),
      fc.constantFrom('read', 'checkpoint', 'crash'),
      fc.record({ moves: fc.array(moves, { minLength: 1, maxLength: 3 }), isHidden: fc.boolean() }),
    ),
    { maxLength: 60, size: 'max' },
  );

/** `state` goes back to the checkpoint at a crash. `target` is written at once, and keeps what a lost run gave it. */
async function run(
  ids: number[],
  script: ReturnType<typeof happenings> extends fc.Arbitrary<infer T> ? T : never,
  size: number,
) {
  const database = new Database(ids);
  const target: Rows = new Map();
  /** Also written at once, but only with the rows that pass a filter. It has overtaken rows once more, as in SQL. */
  const filtered: Rows = new Map();
  function replace(before: Row | undefined, after: Row | undefined) {
    if (before && passes(before)) filtered.delete(before.id);
    if (after && passes(after)) filtered.set(after.id, after);
  }
  let saved = {
    state: new Map() as Rows,
    progress: { position: { offset: 0n }, isCopied: false, parts: [] } as Progress,
  };
  let { state, progress } = structuredClone(saved);
  const open = () => readChanges(database.capture(progress.position.offset, size), progress, size);
  let reader = open();
  async function read() {
    const { done, value } = await reader.next();
    if (done) return ((reader = open()), false);
    for (const change of value.changes) {
      apply(state, change);
      const [before, after] = (change.kind === 'truncate' ? [] : [change.before, change.after]) as (Row | undefined)[];
      if (change.kind === 'row') replace(before, after);
      if (change.kind === 'overtaken' && before) replace(before, state.get(before.id));
      if (change.kind === 'row' && change.before) target.delete(change.before.id as number);
      if (change.kind === 'row' && change.after) target.set(change.after.id as number, change.after as Row);
    }
    progress = value.progress;
    return true;
  }
  for (const happening of script) {
    if (happening === 'read') await read();
    else if (happening === 'checkpoint') saved = structuredClone({ state, progress });
    else if (happening !== 'crash') database.write(happening.moves, happening.isHidden);
    else {
      await reader.return(undefined);
      ({ state, progress } = structuredClone(saved));
      reader = open();
    }
  }
  while (await read());
  return { rows: database.rows, state, target, filtered, progress };
}

const [ids, size] = [fc.uniqueArray(id, { minLength: 4 }), fc.integer({ min: 1, max: 4 })];

test('each key has its row and then every later change once, whenever writes, checkpoints and crashes fall', async () => {
  const moves = fc.oneof({ arbitrary: move, weight: 25 }, { arbitrary: fc.constant('truncate' as const), weight: 1 });
  const property = fc.asyncProperty(ids, happenings(moves), size, async (...input) => {
    const { rows, state, progress } = await run(...input);
    expect(state).toEqual(rows);
    expect(progress.parts).toEqual([]);
  });
  await fc.assert(property, { numRuns: 1000 });
});

test('a target that is written at once loses the rows that only a crashed run had copied', async () => {
  const property = fc.asyncProperty(ids, happenings(move), size, async (...input) => {
    const { rows, target, filtered } = await run(...input);
    expect(target).toEqual(rows);
    expect(filtered).toEqual(new Map([...rows].filter(([, row]) => passes(row))));
  });
  await fc.assert(property, { numRuns: 1000 });
});
