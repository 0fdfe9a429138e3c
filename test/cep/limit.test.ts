import { expect, test } from 'vitest';
import { runCli, tempFolder } from '../test-support/cli.ts';

test('a pattern whose partial matches double with each event is stopped, even in a job that skips failures', async () => {
  const cwd = tempFolder({
    'job.ts': `import { createEnvironment } from 'millrace';
      import { detect, pattern } from 'millrace/cep';
      const env = createEnvironment();
      const sought = pattern().begin('any').oneOrMore().allowCombinations().followedBy('end').where((n) => n < 0);
      const numbers = env.fromSequence(1, 100).assignTimestamps((n) => n).keyBy(() => 'busy');
      detect(numbers, sought).skipFailingRecords().print();
      await env.execute();`,
  });
  const { code, stderr } = await runCli(['run', 'job.ts'], { cwd, env: { NODE_OPTIONS: '--max-old-space-size=1024' } });
  expect([code, stderr]).toEqual([1, expect.stringMatching(/key .busy. have passed the limit of 256 MiB/)]);
});
