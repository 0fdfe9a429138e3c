// Follows the tables `orders` and `customers`, and keeps each region's revenue up to date in `revenue_by_region`.
// Orders that are changed, cancelled or deleted, and customers who move, all correct the sums.

import { createEnvironment } from 'millrace';
import { mysqlSink } from 'millrace/mysql';
import { postgresSink } from 'millrace/postgres';
import { createTableEnvironment } from 'millrace/sql';

// The serving table changes at each checkpoint.
const env = createEnvironment({ checkpoints: { interval: '1s' } });
const tables = createTableEnvironment(env);
const url = new URL(env.parameters.string('database', 'postgres://millrace@localhost/shop'));
const isPostgres = url.protocol.startsWith('postgres');

const captured = (table: string): Record<string, string> => ({
  connector: isPostgres ? 'postgres-cdc' : 'mysql-cdc',
  hostname: url.hostname,
  ...(url.port && { port: url.port }),
  username: decodeURIComponent(url.username),
  password: decodeURIComponent(url.password),
  'database-name': url.pathname.slice(1),
  ...(isPostgres && { 'schema-name': 'public' }),
  'table-name': table,
});

await tables.createTable('orders', {
  columns: { id: 'BIGINT', customer_id: 'INT', amount: 'DECIMAL(10, 2)', status: 'STRING' },
  primaryKey: ['id'],
  options: captured('orders'),
});
await tables.createTable('customers', {
  columns: { id: 'INT', region: 'STRING' },
  primaryKey: ['id'],
  options: captured('customers'),
});

const revenue = tables.sqlQuery<{ region: string; orders: bigint; revenue: unknown }>(`
  SELECT region, COUNT(*) AS orders, SUM(amount) AS revenue
  FROM orders JOIN customers ON customers.id = orders.customer_id
  WHERE status <> 'cancelled'
  GROUP BY region`);
const changes = (await revenue.toChangelogStream()).filter(({ op }) => op !== '-U');

const sink = isPostgres ? postgresSink : mysqlSink;
changes.sinkTo(
  sink({
    url: url.href,
    table: 'revenue_by_region',
    mode: 'upsert',
    row: ({ row }) => row,
    isDelete: ({ op }) => op === '-D',
  }),
);

// The dashboard draws what a job prints.
changes.map(({ op, row }) => (op === '-D' ? { region: row.region, orders: 0, revenue: 0 } : row)).print();

await env.execute('Real-time orders');
