import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import {
  aggregatingState,
  broadcastState,
  listState,
  mapState,
  operatorListState,
  rawState,
  readSavepoint,
  reducingState,
  sliding,
  stateFrom,
  tumbling,
  unionListState,
  valueState,
  writeSavepoint,
} from '../../src/index.ts';
import { sorted, start } from '../test-support/jobs.ts';
import { heldSource, ledger, resume, savepointAfter, scratchFolder, until } from '../test-support/recovery.ts';

async function all(rows) {
  const found = [];
  for await (const row of rows) found.push(row);
  return sorted(found);
}

const pairs = async (rows) => (await all(rows)).map(({ key, value }) => [key, value]);
const write = (options) => writeSavepoint(scratchFolder(), options);

const everyKind = (options = {}) => ({
  last: valueState<number>(options),
  list: listState<number>(options),
  map: mapState<[string, number], Date>(options),
  sum: reducingState<number>((a, b) => a + b, options),
  seen: aggregatingState({ create: () => new Set<number>(), add: (set, n: number) => set.add(n) }, options),
});

/** Keeps each key's numbers in every kind of state, and shows them at time 1000. */
const keeping = (state) => (records) =>
  records
    .assignTimestamps(() => 0)
    .keyBy(([key]) => key)
    .process({
      state,
      onRecord([, n], { state, timers }) {
        state.last.set(n);
        state.map.set(['at', n], new Date(n));
        for (const name of ['list', 'sum', 'seen']) state[name].add(n);
        timers.event.set(1000);
      },
      onTimer: (_, { key, state: { last, list, map, sum, seen } }) => [
        [key, last.get(), list.get(), [...map.entries()], sum.get(), seen.get()],
      ],
    })
    .uid('keeper');

const summing = (uid: string) => (records) =>
  records
    .keyBy(([key]) => key)
    .sum(1)
    .uid(uid);

const at = (n: number): [[string, number], Date] => [['at', n], new Date(n)];
const records = [
  ['a', 1],
  ['b', 2],
  ['a', 3],
];

describe.each([{}, { ttl: '1h' }])('keyed state with %o', (options) => {
  const state = everyKind(options);

  test('is read as its users see it, with or without a declaration', async () => {
    const savepoint = await readSavepoint(await savepointAfter(records, keeping(state), { parallelism: 3 }));
    const expected = {
      last: [3, 2],
      list: [[1, 3], [2]],
      map: [new Map([at(1), at(3)]), new Map([at(2)])],
      sum: [4, 2],
      seen: [new Set([1, 3]), new Set([2])],
    };
    for (const [name, [a, b]] of Object.entries(expected)) {
      expect(await pairs(savepoint.keyed('keeper', name, state[name]))).toEqual(Object.entries({ a, b }));
      expect(await pairs(savepoint.keyed('keeper', name))).toEqual(Object.entries({ a, b }));
    }
    expect(await all(savepoint.timers('keeper'))).toEqual(
      ['a', 'b'].map((key) => ({ key, time: 1000, kind: 'event' })),
    );
    const step = savepoint.steps.find(({ uid }) => uid === 'keeper')!;
    expect(step.bytes).toBeGreaterThan(0);
    expect(step.states.map(({ name }) => name)).toEqual(Object.keys(state));
  });

  test('is bootstrapped for a job that has never run', async () => {
    const keeper = {
      last: stateFrom(state.last, [['a', 7]]),
      list: stateFrom(state.list, [['a', [7, 8]]]),
      map: stateFrom(state.map, [['a', new Map([at(1), at(7)])]]),
      sum: stateFrom(state.sum, [['a', 15]]),
      seen: stateFrom(state.seen, [['a', new Set([7])]]),
    };
    const path = await write({ steps: { keeper }, keyGroups: 7 });
    const { output } = await resume(path, [['a', 1]], keeping(state), { parallelism: 3, keyGroups: 7 });
    expect(output).toEqual([['a', 1, [7, 8, 1], [at(1), at(7)], 16, new Set([7, 1])]]);
  });
});

test('replacing a state keeps the other states, the timers and the positions, and leaves the original', async () => {
  const state = everyKind();
  const from = await readSavepoint(await savepointAfter(records, keeping(state), { parallelism: 2 }));
  async function* onlyA() {
    for await (const { key, value } of from.keyed('keeper', 'sum', state.sum)) if (key === 'a') yield [key, value * 10];
  }
  const path = await write({ from, steps: { keeper: { sum: stateFrom(state.sum, onlyA()), last: null } } });
  const { output } = await resume(path, records, keeping(state), { parallelism: 3 });
  expect(sorted(output)).toEqual([
    ['a', undefined, [1, 3], [at(1), at(3)], 40, new Set([1, 3])],
    ['b', undefined, [2], [at(2)], undefined, new Set([2])],
  ]);
  expect(await pairs(from.keyed('keeper', 'sum'))).toEqual(Object.entries({ a: 4, b: 2 }));
  expect(readdirSync(path).sort()).toEqual(['savepoint.json', 'state']);
});

test.each(['heap', 'disk'])('many blocks of results reach the subtasks that own them (%s)', async (stateBackend) => {
  const keys = Array.from({ length: 40_000 }, (_, index) => `key ${index}`);
  const from = await savepointAfter(records, summing('totals'), { parallelism: 2 });
  const results = stateFrom(
    valueState(),
    keys.map((key, index) => [key, [key, index]]),
  );
  const path = await write({ from, steps: { totals: { results } } });
  const more = keys.map((key) => [key, 1]);
  const { output } = await resume(path, [...records, ...more], summing('totals'), { parallelism: 5, stateBackend });
  expect(new Map(output)).toEqual(new Map(keys.map((key, index) => [key, index + 1])));
});

test('of two pairs with equal keys the later counts, and an empty value is none', async () => {
  const given = [
    [{ a: 1, b: 2 }, [1]],
    [{ b: 2, a: 1 }, [2]],
    [1, [3]],
    ['1', [4]],
    [1, []],
  ];
  const savepoint = await readSavepoint(await write({ steps: { step: { list: stateFrom(listState(), given) } } }));
  expect(await pairs(savepoint.keyed('step', 'list'))).toEqual([
    ['1', [4]],
    [{ a: 1, b: 2 }, [2]],
  ]);
});

test.each([
  [tumbling(10), { 0: 4, 10: 5 }],
  [sliding(20, 10), { 0: 4, 10: 5 }],
  [sliding(20, 10), { '-10': 4, 0: 9, 10: 5 }, (a, b) => ['a', a[1] + b[1]]],
])('open windows are read with their start, or that of their slice (%#)', async (assigner, expected, reduce?) => {
  const path = await savepointAfter(
    [
      ['a', 1, 2],
      ['a', 3, 4],
      ['a', 5, 12],
    ],
    (stream) => {
      const windows = stream
        .assignTimestamps((record) => record[2])
        .keyBy(([key]) => key)
        .window(assigner);
      return (reduce ? windows.reduce(reduce) : windows.sum(1)).uid('windows');
    },
  );
  const rows = await all((await readSavepoint(path)).windows('windows'));
  expect(Object.fromEntries(rows.map(({ start, value }) => [start, value[1]]))).toEqual(expected);
});

test('state that does not go by key is written, shared out, and read back', async () => {
  const state = {
    list: operatorListState<number>(),
    union: unionListState<string>(),
    rules: broadcastState<[number], string>(),
    raw: rawState({ open: (parts) => parts.flatMap((part) => [...part]), save: (bytes) => Uint8Array.from(bytes) }),
  };
  const showing = (stream) =>
    stream
      .broadcast()
      .process({ state, onRecord: (_, { state: s }) => [[s.list.get(), s.union.get(), s.rules.get([1]), s.raw]] })
      .uid('step');
  const step = {
    list: stateFrom(state.list, [1, 2, 3]),
    union: stateFrom(state.union, ['u']),
    rules: stateFrom(state.rules, [[[1], 'one']]),
    raw: stateFrom(state.raw, [Uint8Array.of(9)]),
  };
  const from = await savepointAfter([], showing, { parallelism: 2 });
  for (const path of [await write({ steps: { step } }), await write({ from, steps: { step } })]) {
    const { output } = await resume(path, [0], showing, { parallelism: 3 });
    expect(sorted(output)).toEqual([
      [[1], ['u'], 'one', [9]],
      [[2], ['u'], 'one', []],
      [[3], ['u'], 'one', []],
    ]);
  }

  const kept = await write({ from: await write({ from, steps: { step } }), steps: { step: { union: null } } });
  const savepoint = await readSavepoint(kept);
  expect(savepoint.items('step', 'list', state.list)).toEqual([1, 2, 3]);
  expect(savepoint.items('step', 'rules')).toEqual([[[1], 'one']]);
  expect(savepoint.items('step', 'raw')).toEqual([Uint8Array.of(9)]);
  expect(() => savepoint.items('step', 'union')).toThrow('has no state "union"');
});

test('savepoints are merged, with clashing steps dropped', async () => {
  const one = await readSavepoint(await savepointAfter(records, summing('one')));
  const two = await readSavepoint(await savepointAfter([['a', 100]], summing('two')));
  const path = await write({ from: [one, two], drop: [two.steps[0]] });
  const { output } = await resume(path, [...records, ['a', 1]], (stream) => summing('two')(summing('one')(stream)));
  expect(output).toEqual([['a', 105]]);
  await expect(write({ from: [one, one.path] })).rejects.toThrow('Two of the savepoints have state for the uid "one"');
  await expect(write({ from: [one, two], drop: [two.steps[0].name] })).rejects.toThrow('2 steps are called');
});

test('a declaration migrates what is read, and must fit', async () => {
  const path = await write({ steps: { step: { n: stateFrom(listState({ version: 2 }), [['a', [1]]]) } } });
  const savepoint = await readSavepoint(path);
  const read = (declaration) => pairs(savepoint.keyed('step', 'n', declaration));
  expect(savepoint.steps[0].states).toEqual([{ name: 'n', kind: 'list state', version: 2 }]);
  expect(await read(listState({ version: 3, migrate: (n, from) => [n, from] }))).toEqual([['a', [[1, 2]]]]);
  await expect(read(listState({ version: 3 }))).rejects.toThrow('no migrate function');
  await expect(read(listState())).rejects.toThrow('which is older');
  await expect(read(valueState())).rejects.toThrow('is list state, not value state');
  await expect(all(savepoint.keyed('step', 'm'))).rejects.toThrow('has no state "m". Its states are: "n"');
  expect(() => savepoint.keyed('stop', 'n')).toThrow('no step "stop". Its steps are: "step"');
  expect(() => savepoint.items('step', 'n')).toThrow('Read it with keyed()');
});

test('a written ttl starts at once, and the job frees what has expired', async () => {
  const state = everyKind({ ttl: '1h' });
  const clock = vi.spyOn(Date, 'now').mockReturnValue(new Date().getTime() - 2 * 3600_000);
  const from = await write({ steps: { keeper: { last: stateFrom(state.last, [['old', 1]]) } } });
  clock.mockRestore();
  expect(await pairs((await readSavepoint(from)).keyed('keeper', 'last', state.last))).toEqual([['old', 1]]);
  const copy = await readSavepoint(await write({ from }));
  expect(await pairs(copy.keyed('keeper', 'last', state.last))).toEqual([]);
  expect(await pairs(copy.keyed('keeper', 'last'))).toEqual([['old', 1]]);

  await until(async () => {
    const swept = await readSavepoint(await savepointAfter([['new', 2]], keeping(state), { restoreFrom: from }));
    expect(await pairs(swept.keyed('keeper', 'last'))).toEqual([['new', 2]]);
  });
});

describe('a checkpoint', () => {
  function launch(input, build) {
    const dir = scratchFolder();
    const options = { checkpoints: { dir, interval: '1h' }, restart: { strategy: 'none' } };
    return { dir, job: start((env) => void build(env.fromSource(input.source)), options) };
  }

  test('is read with its later changes applied, until the job has finished', async () => {
    const input = heldSource([...Array.from({ length: 20 }, (_, key) => [key, 1]), [0, 5], [1, undefined]]);
    const processor = { state: { n: valueState() }, onRecord: ([, n], { state }) => state.n.set(n) };
    const { dir, job } = launch(input, (stream) =>
      stream
        .keyBy(([key]) => key)
        .process(processor)
        .name('latest')
        .sinkTo(ledger().sink),
    );
    for (const count of [20, 22]) {
      await input.release(count);
      await job.request({ type: 'checkpoint' });
    }
    const values = new Map(await pairs((await readSavepoint(dir)).keyed('latest', 'n')));
    expect([values.size, values.get(0), values.has(1), values.get(2)]).toEqual([19, 5, false, 1]);
    input.end();
    await job.done;
    await expect(readSavepoint(dir)).rejects.toThrow('of a finished job');
  });

  test('with uncommitted output is not copied, which would lose that', async () => {
    const input = heldSource(records);
    const sink = { ...ledger().sink, commit: () => Promise.reject(new Error('Refused')) };
    const { dir, job } = launch(input, (stream) => summing('totals')(stream).sinkTo(sink));
    await input.release(3);
    await Promise.allSettled([job.request({ type: 'checkpoint' }), job.done]);
    await expect(write({ from: dir })).rejects.toThrow('may not be committed');
  });
});

test('a damaged file is named before anything is given out', async () => {
  const path = await savepointAfter(records, summing('totals'));
  const file = join(path, 'state', readdirSync(join(path, 'state'))[0]);
  writeFileSync(file, readFileSync(file).fill(255, 9, 10));
  await expect(readSavepoint(path)).rejects.toThrow(`${file} is damaged`);
});

const writing = (declaration, contents) => ({ steps: { totals: { n: stateFrom(declaration, contents) } } });

test.each([
  [
    writing(valueState(), [
      ['a', 1],
      ['b', { f() {} }],
    ]),
    'element 1 of the state "n" of "totals": value.f is a function',
  ],
  [writing(valueState(), [[new Set(), 1]]), 'cannot hold a Set'],
  [writing(valueState(), [{ key: 'a', value: 1 }]), 'is not a [key, value] pair'],
  [writing(listState(), [['a', 'text']]), 'must be an array'],
  [writing(mapState(), [['a', { b: 1 }]]), 'must be a Map'],
  [writing(operatorListState(), [new WeakMap()]), 'item is an instance of WeakMap'],
  [
    writing(valueState(), { [Symbol.asyncIterator]: () => ({ next: () => Promise.reject(new Error('Gone')) }) }),
    'Gone',
  ],
  [{ steps: { totals: { n: [['a', 1]] } } }, 'must be made with stateFrom'],
  [{ steps: { totals: { n: null } } }, 'has no state "n"'],
  [{ steps: { 'Source: held': {} } }, 'is a source'],
  [{ drop: ['total'] }, 'no step "total"'],
  [{ keyGroups: 64 }, 'has 128 key groups'],
])('a mistake is named, and nothing is left behind (%#)', async (options, message) => {
  const from = await savepointAfter(records, summing('totals'));
  const directory = scratchFolder();
  await expect(writeSavepoint(directory, { from, ...options })).rejects.toThrow(message);
  expect(readdirSync(directory)).toEqual([]);
});
