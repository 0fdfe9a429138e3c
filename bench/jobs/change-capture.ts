// Prints the id of each new row of the table `payments`, through a stream or through SQL.

import { createEnvironment } from 'millrace';
import { mysqlChanges } from 'millrace/mysql';
import { postgresChanges } from 'millrace/postgres';
import { createTableEnvironment } from 'millrace/sql';

const env = createEnvironment();
const url = new URL(env.parameters.string('url', ''));
const isPostgres = url.protocol === 'postgres:';

if (env.parameters.string('api', 'stream') === 'stream') {
  env
    .fromSource((isPostgres ? postgresChanges : mysqlChanges)<{ id: number }>({ url: url.href, table: 'payments' }))
    .map(({ after }) => after!.id)
    .print();
} else {
  const tables = createTableEnvironment(env);
  const { hostname, port, username, password, pathname } = url;
  await tables.createTable('payments', {
    columns: { id: 'INT', account: 'INT', amount: 'DECIMAL(10, 2)' },
    primaryKey: ['id'],
    options: {
      ...{ connector: isPostgres ? 'postgres-cdc' : 'mysql-cdc', hostname, port, username, password },
      ...{
        'database-name': pathname.slice(1),
        'table-name': 'payments',
        ...(isPostgres && { 'schema-name': 'public' }),
      },
    },
  });
  const query = 'SELECT account, MAX(id) AS latest, SUM(amount) AS total FROM payments GROUP BY account';
  (await tables.sqlQuery<{ latest: number }>(query).toChangelogStream())
    .filter(({ op }) => op[0] === '+')
    .map(({ row }) => row.latest)
    .print();
}
await env.execute('Change capture');
