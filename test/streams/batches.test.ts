import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { OperatorFactory } from '../../packages/core/src/index.ts';
import type { Source } from '../../src/index.ts';
import { start } from '../test-support/jobs.ts';
import { ledger, scratchFolder, until } from '../test-support/recovery.ts';

const ones: Source<number> = {
  name: 'ones',
  bounded: false,
  splits: () => [0],
  *read() {
    for (let next = 1; ; next++) yield { records: new Array(100_000).fill(1), next };
  },
};

test('what an operator holds back in a batch goes before the barrier', async () => {
  const output = ledger<number>();
  let seen = 0;
  const create: OperatorFactory = (_, { record: emit }) => {
    let held = 0;
    return {
      record: () => void (seen++, held++),
      endBatch() {
        if (held > 0) emit(held, NaN);
        held = 0;
      },
    };
  };
  const job = start(
    (env) =>
      void env
        .fromSource(ones)
        .upstream.add<number>({ name: 'count', work: { kind: 'operator', create }, timestamps: 'none' })
        .keyBy(() => 0)
        .sinkTo(output.sink),
    { bufferTimeout: 'never', checkpoints: { dir: join(scratchFolder(), 'checkpoints'), interval: '1h' } },
  );
  await until(() => expect(seen).toBeGreaterThan(0));
  await job.request({ type: 'suspend' });
  await job.cancel();
  expect(output.committed().reduce((a, b) => a + b, 0)).toBe(seen);
});
