// The job of change-capture-chaos.test.ts. Its arguments: a database's URL, SQL that declares its tables, and how many
// batches of the snapshot this process may read.

import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { createEnvironment, type Source, UsageError } from 'millrace';
import { mysqlChanges, mysqlSink } from 'millrace/mysql';
import { type Change, postgresChanges, postgresSink } from 'millrace/postgres';
import { createTableEnvironment } from 'millrace/sql';

type Order = Change<{ shop: string; id: number; customer: number; amount: number }>;

const [url, declarations, batches] = process.argv.slice(2);
const [changes, sink] = url.startsWith('postgres') ? [postgresChanges, postgresSink] : [mysqlChanges, mysqlSink];
const env = createEnvironment({
  checkpoints: { interval: 100 },
  restart: { strategy: 'exponential', delay: 50, maxDelay: 200 },
});

const source = changes({ url, table: 'orders', chunkSize: 10 }) as Source<Order>;
const slowly: Source<Order> = {
  ...source,
  async *read(split, context) {
    let [count, hasRead] = [0, false];
    for await (const batch of source.read(split, context)) {
      yield batch;
      if (!hasRead && (hasRead = batch.records.length > 0)) console.error('Reading');
      if (batches !== 'all')
        await sleep(++count < Number(batches) ? 10 : 3_600_000, undefined, { signal: context.signal });
    }
  },
};

const rowOf = ({ before, after }: Order) => (after ?? before)!;
const orders = env
  .fromSource(slowly)
  .uid('orders')
  .keyBy((change) => [rowOf(change).shop, rowOf(change).id])
  .reduce((last, change) => {
    if (isDeepStrictEqual({ ...last.after }, { ...change.before })) return change;
    throw new UsageError(`A gap or an overlap: ${JSON.stringify([last, change])}`);
  })
  .uid('check');
orders
  .sinkTo(
    sink<Order>({
      url,
      table: 'stream_copy',
      mode: 'upsert',
      guarantee: 'at-least-once',
      row: rowOf,
      isDelete: ({ op }) => op === 'delete',
    }),
  )
  .uid('copy');
// Unlike a copy, this sum is wrong for ever after one change too many or too few.
orders
  .map((change) => ({ shop: rowOf(change).shop, amount: (change.after?.amount ?? 0) - (change.before?.amount ?? 0) }))
  .keyBy('shop')
  .sum('amount')
  .uid('sum')
  .sinkTo(sink({ url, table: 'by_shop', mode: 'upsert' }))
  .uid('sums');

const tables = createTableEnvironment(env);
await tables.executeSql(declarations);
await tables.from('orders').insertInto('sql_copy');
await tables.sqlQuery('SELECT * FROM orders WHERE amount % 2 = 0').insertInto('filtered');
await tables
  .sqlQuery('SELECT orders.* FROM orders JOIN customers ON customers.id = customer WHERE segment = 0')
  .insertInto('joined');
await tables
  .sqlQuery(
    'SELECT segment, COUNT(*), SUM(amount) FROM orders JOIN customers ON customers.id = customer GROUP BY segment',
  )
  .insertInto('by_segment');
await env.execute('Captured orders');
