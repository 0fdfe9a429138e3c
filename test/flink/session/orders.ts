import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createShop } from '../../../scripts/example/shop.ts';
import { REVENUE_BY_REGION, useCapturedDatabase } from '../../services/test-support/change-capture.ts';
import { DATABASES } from '../../services/test-support/databases.ts';
import { startCli } from '../../test-support/cli.ts';
import { type TestCluster, until } from '../test-support/cluster.ts';

const FOLDER = join(import.meta.dirname, '../../../examples/orders');

export function testOrders(flink: TestCluster) {
  const db = useCapturedDatabase(DATABASES[0]);

  test("its serving table equals the database's own answer", async () => {
    await createShop(db.url);
    const args = ['--', '--database', db.url];
    const generator = startCli(['run', join(FOLDER, 'generate.ts'), ...args, '--per-second', '200']);
    await flink.submit([join(FOLDER, 'job.ts'), '-p', '2', ...args]);
    const served = () => db.sql('SELECT * FROM revenue_by_region ORDER BY region');
    await until(async () => expect(await served()).not.toEqual([]));
    generator.child.kill();
    await generator.result;
    await db.sql("UPDATE customers SET region = 'North' WHERE region = 'East'");
    await until(async () => expect(await served()).toEqual(await db.sql(REVENUE_BY_REGION)));
  });
}
