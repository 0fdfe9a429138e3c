import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { createShop } from '../../scripts/example/shop.ts';
import { eventually, startCli } from '../test-support/cli.ts';
import { REVENUE_BY_REGION, useCapturedDatabase } from './test-support/change-capture.ts';
import { DATABASES } from './test-support/databases.ts';

const FOLDER = join(import.meta.dirname, '../../examples/orders');

describe.each(DATABASES)('$name', (database) => {
  const db = useCapturedDatabase(database);
  const run = (file: string, ...args: string[]) =>
    startCli(['run', join(FOLDER, file), '--', '--database', db.url, ...args]);

  test("the example's serving table and what it prints equal the database's own answer", async () => {
    await createShop(db.url);
    const [generator, job] = [run('generate.ts', '--per-second', '200'), run('job.ts')];
    await job.waitFor('stdout', /"region"/);
    const count = async () => (await db.numbers('SELECT COUNT(*) FROM orders'))[0];
    const copied = await count();
    await eventually(async () => expect(await count()).toBeGreaterThan(copied + 200));
    generator.child.kill();
    await generator.result;
    await db.sql("UPDATE customers SET region = 'North' WHERE region = 'East'");

    await eventually(async () => {
      const expected = await db.sql(REVENUE_BY_REGION);
      expect(await db.sql('SELECT * FROM revenue_by_region ORDER BY region')).toEqual(expected);
      const lines = job.output.stdout.split('\n').slice(0, -1);
      const latest = new Map(lines.map((line) => JSON.parse(line)).map(({ region, revenue }) => [region, revenue]));
      const sums = expected.map(([region, , revenue]) => [region, Number(revenue)]);
      expect(Object.fromEntries(latest)).toMatchObject({ East: 0, ...Object.fromEntries(sums) });
    });
  });
});
