import { describe, expect, test } from 'vitest';
import type { DataStream, Environment } from '../../src/index.ts';
import { run, start } from '../test-support/jobs.ts';
import { until } from '../test-support/recovery.ts';
import { openSpillFiles } from '../test-support/spill-files.ts';

const SIZE = 10_000;
const TEXT = 'x'.repeat(100);
const SETTINGS = { parallelism: 2, batchMemory: (SIZE * TEXT.length) / 10 };

/** Half of them have the key 0. */
const records = (env: Environment) =>
  env.fromSequence(0, SIZE - 1).map((index) => ({ key: index % 2 && index, count: 1, text: TEXT }));

/** The results of each add up to `SIZE`. */
const OPERATIONS: Record<string, (env: Environment) => DataStream<number>> = {
  sort: (env) =>
    records(env)
      .sortPartition('key')
      .map(({ count }) => count),
  group: (env) =>
    records(env)
      .groupBy('key')
      .reduceGroup((group) => [[...group].length]),
  join(env) {
    const partners = env.fromSequence(0, SIZE - 1).map((key) => ({ key, text: TEXT }));
    return partners.groupBy('key').join(records(env).groupBy('key'), (_, { count }) => count);
  },
};

describe.runIf(process.platform === 'linux').each(Object.keys(OPERATIONS))('a %s of ten times the budget', (name) => {
  test('finishes, and closes its files', async () => {
    const { output } = await run(OPERATIONS[name], SETTINGS);
    expect(output.reduce((sum, count) => sum + count)).toBe(SIZE);
    expect(openSpillFiles()).toEqual([]);
  });

  test('spills to files that have no name, and that a cancel closes', async () => {
    async function filesWhenStuck(batchMemory: number) {
      const stuck = new Map<number, () => void>();
      const job = start(
        (env) =>
          void OPERATIONS[name](env).sinkTo({
            name: 'stuck',
            open: ({ subtask }) => ({ write: () => new Promise<void>((release) => stuck.set(subtask, release)) }),
          }),
        { ...SETTINGS, batchMemory },
      );
      await until(() => expect(stuck.size).toBe(SETTINGS.parallelism));
      const files = openSpillFiles();
      const canceled = job.cancel();
      for (const release of stuck.values()) release();
      expect(await canceled).toBeInstanceOf(Error);
      expect(openSpillFiles()).toEqual([]);
      return files;
    }
    const files = await filesWhenStuck(SETTINGS.batchMemory);
    expect(files.length).toBeGreaterThan((await filesWhenStuck(1 << 30)).length);
    expect(files.filter((target) => !target.endsWith('(deleted)'))).toEqual([]);
  });
});
