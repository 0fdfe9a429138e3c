import { expect, test } from 'vitest';
import { broadcastState, operatorListState, rawState, unionListState } from '../../src/index.ts';
import { sorted } from '../test-support/jobs.ts';
import { resume, runInterrupted, savepointAfter } from '../test-support/recovery.ts';

/** Keeps numbers; a 0 makes each subtask show what it has. */
const keeping = (declare: () => any) => (numbers) =>
  numbers.broadcast().process({
    state: { kept: declare() },
    onRecord(n: number, { state, subtask }) {
      if (n === 0) return [[subtask, state.kept.get()]];
      if (n % 2 === subtask) state.kept.add(n);
    },
  });

test.each([
  [
    'list',
    operatorListState,
    2,
    [
      [2, 4, 6],
      [1, 3, 5],
    ],
  ],
  ['list', operatorListState, 1, [[2, 4, 6, 1, 3, 5]]],
  [
    'list',
    operatorListState,
    3,
    [
      [2, 4],
      [6, 1],
      [3, 5],
    ],
  ],
  ['union', unionListState, 2, Array(2).fill([2, 4, 6, 1, 3, 5])],
  ['union', unionListState, 3, Array(3).fill([2, 4, 6, 1, 3, 5])],
])('%s state from parallelism 2 is shared out as in Flink (%#)', async (_, declare, parallelism, expected) => {
  const savepoint = await savepointAfter([1, 2, 3, 4, 5, 6], keeping(declare), { parallelism: 2 });
  const { output } = await resume(savepoint, [1, 2, 3, 4, 5, 6, 0], keeping(declare), { parallelism });
  expect(sorted(output).map(([, kept]) => kept)).toEqual(expected);
});

const afterEach = (index: number) => ({ crashes: false, options: { parallelism: 1 + (index % 3) } });
const numbers = [1, 2, 3, 4, 5, 6, 7, 8];

test('broadcast state is whole in every subtask after each restore', async () => {
  const { output } = await runInterrupted(
    numbers,
    (stream) =>
      stream.broadcast().process({
        state: { rules: broadcastState<number, string>() },
        onRecord(n, { state }) {
          state.rules.set(n, `rule ${n}`);
          return [[n, state.rules.size]];
        },
      }),
    afterEach,
  );
  expect(output.length).toBeGreaterThan(numbers.length);
  expect(output.filter(([n, size]) => n !== size)).toEqual([]);
});

test('list and raw state lose and double nothing through a rescale after each record', async () => {
  const { output } = await runInterrupted(
    [...numbers, 0],
    (stream) =>
      stream.broadcast().process({
        state: {
          list: operatorListState<number>(),
          raw: rawState({
            open: (parts) => parts.flatMap((part) => [...part]),
            save: (bytes) => Uint8Array.from(bytes),
          }),
        },
        onRecord(n, { state, subtask }) {
          if (n === 0) return [...state.list.get(), ...state.raw.map((byte) => -byte)];
          if (subtask > 0) return;
          state.list.add(n);
          state.raw.push(n);
        },
      }),
    afterEach,
  );
  expect(sorted(output)).toEqual(sorted([...numbers, ...numbers.map((n) => -n)]));
});
