import { setImmediate } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, expectTypeOf, test } from 'vitest';
import { type DataStream, sideOutput, tumbling, valueState } from '../../src/index.ts';
import { collectInto, run, runSettings, sorted } from '../test-support/jobs.ts';

const odd = sideOutput<{ n: number }>('odd');

test('a side output has its own type, and the timestamps and watermarks of its step', () =>
  fc.assert(
    fc.asyncProperty(runSettings, async (settings) => {
      const odds: unknown[] = [];
      const { output } = await run((env) => {
        const even = env
          .fromSequence(0, 19)
          .assignTimestamps((n) => n, { outOfOrderness: 0 })
          .process({ onRecord: (n, { output }) => (n % 2 === 0 ? [String(n)] : output(odd, { n })) });
        expectTypeOf(even).toEqualTypeOf<DataStream<string>>();
        expectTypeOf(even.sideOutput(odd)).toEqualTypeOf<DataStream<{ n: number }>>();
        even.sideOutput(odd).window(tumbling(10)).sum('n').sinkTo(collectInto(odds));
        return even;
      }, settings);
      expect(output).toHaveLength(10);
      expect(sorted(odds)).toEqual([{ n: 25 }, { n: 75 }]);
    }),
    { numRuns: 10 },
  ));

test('it gets a copy, in order, and waits for a slow sink', async () => {
  const seen: number[] = [];
  let writing = 0;
  await run((env) => {
    const step = env
      .fromCollection([0, 1000])
      .keyBy(() => 0)
      .process({
        state: { last: valueState<{ n: number }>() },
        onRecord(from, { output, state }) {
          state.last.set({ n: from });
          for (const last = state.last.get()!; last.n < from + 1000; last.n++) output(odd, last);
        },
      });
    step.sideOutput(odd).sinkTo(async ({ n }) => {
      expect(++writing).toBe(1);
      await setImmediate();
      writing--;
      seen.push(n);
    });
  });
  expect(seen).toEqual(Array.from({ length: 2000 }, (_, n) => n));
});

test('a skipped call emits nothing, and one can drop its record as late', async () => {
  const { output, dropped, result } = await run((env) =>
    env
      .fromCollection([5, 1, 2])
      .assignTimestamps((n) => n, { outOfOrderness: 0 })
      .process({
        onRecord(n, { output, dropAsLate, watermark }) {
          output(odd, { n });
          if (n === 2) throw new Error('no');
          if (n <= watermark) dropAsLate(n);
        },
      })
      .skipFailingRecords()
      .sideOutput(odd),
  );
  expect(output).toEqual([{ n: 5 }, { n: 1 }]);
  expect(dropped).toMatchObject([
    { reason: 'late', record: 1, timestamp: 1, watermark: 4, position: { index: 1 } },
    { reason: 'skipped', record: 2 },
  ]);
  expect(result.lateRecords).toBe(1);
});

test('only the step that sends to it has it', async () => {
  const job = run((env) =>
    env
      .fromCollection([1])
      .process({ onRecord: (n, { output }) => output(odd, { n }) })
      .map(String)
      .sideOutput(odd),
  );
  await expect(job).rejects.toThrow('"map" has no side output "odd"');
});

test('what is sent to one that no step reads is dropped and accounted for', async () => {
  const { output, dropped, result } = await run((env) =>
    env.fromCollection([2, 3]).process({ onRecord: (n, { output }) => (n % 2 === 0 ? [n] : output(odd, { n })) }),
  );
  expect([output, result.skippedRecords]).toEqual([[2], 1]);
  const error = expect.stringContaining('No step reads the side output "odd"');
  expect(dropped).toMatchObject([{ reason: 'skipped', error, record: { n: 3 }, position: { index: 1 } }]);
});
