// The tables of the example `orders`. Those that are there already are left as they are.

import { toServer, withSession } from '../../packages/connectors/src/database/index.ts';
import { MYSQL } from '../../packages/connectors/src/mysql/index.ts';
import { POSTGRES } from '../../packages/connectors/src/postgres/index.ts';

const TABLES = {
  customers: 'id INT PRIMARY KEY, region VARCHAR(20)',
  orders: 'id BIGINT PRIMARY KEY, customer_id INT, amount DECIMAL(10, 2), status VARCHAR(20)',
  revenue_by_region: 'region VARCHAR(20) PRIMARY KEY, orders BIGINT, revenue DECIMAL(38, 2)',
};

export async function createShop(url: string): Promise<void> {
  const dialect = url.startsWith('postgres') ? POSTGRES : MYSQL;
  await withSession(toServer(dialect, { url }, [], '--database'), undefined, async (session) => {
    for (const [table, columns] of Object.entries(TABLES)) {
      if (await dialect.describe(session, table)) continue;
      await session.query(`CREATE TABLE ${table} (${columns})`);
      if (dialect === POSTGRES) await session.query(`ALTER TABLE ${table} REPLICA IDENTITY FULL`);
    }
  });
}
