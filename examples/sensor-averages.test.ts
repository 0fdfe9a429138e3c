import { join } from 'node:path';
import { expect, test } from 'vitest';
import { eventually, startCli } from '../test/test-support/cli.ts';
import { jsonLines } from '../test/test-support/job-output.ts';

test('prints one average in Celsius a second for each of ten sensors on two subtasks', async () => {
  const job = startCli(['run', join(import.meta.dirname, 'sensor-averages.ts')]);
  const averages = await eventually(() => {
    const printed = jsonLines(job.output.stdout);
    const sensors = new Set(printed.map(({ sensor }) => sensor));
    expect(sensors).toEqual(new Set(Array.from({ length: 20 }, (_, index) => `sensor-${index}`)));
    return printed;
  });

  expect(new Set(averages.map(({ sensor, second }) => `${sensor} ${second}`)).size).toBe(averages.length);
  for (const { second, celsius } of averages) {
    expect(second).toMatch(/\.000Z$/);
    // The sensors read from 48 to 82 °F.
    expect(celsius).toBeGreaterThanOrEqual(8.8);
    expect(celsius).toBeLessThanOrEqual(27.8);
  }
  expect(averages.some(({ readings }) => readings > 1)).toBe(true);
});
